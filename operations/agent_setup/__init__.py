"""How the settings and a call's options become the agent that a batch stores."""
