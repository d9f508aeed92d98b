"""What the model is told along the way, by protocol. An agent's `wording` replaces any of it.

It is copied into each snapshot. Rewording a key would make every stored agent a changed one, so add a key instead.
"""

_SHARED_WORDING = {
    "observation": "Observation: {text}",
    "cut": "\n[Cut here: {shown} of {total} characters are shown.]",
    "read_on": '\n[To read on, call read_more with result="{result}" and start={start}.]',
    "withheld": "[This result is withheld: the provider refused it.]",
    "empty": "(nothing)",
    "repeated": "You have already called {tool} with these arguments. Use the result, or try something else.",
    "retried": "You have more steps now, and may use the tools again.",
    "answer_type": "Your final answer must be {description}.",
    "unknown": 'If you cannot find out a value, write "unknown" in its place, whatever its type. Never guess.',
    "open_items": "Your plan still has open items: {items}. Do them, or revise the plan, or give your answer again.",
    "too_deep": "Error: this question has been handed on too many times already. Answer it yourself.",
    "examples": "People have rated these earlier answers to similar questions.",
    "good_example": "Question: {question}\nA good answer: {answer}\n{reason}",
    "bad_example": "Question: {question}\nA bad answer: {answer}\n{reason}",
    "denied": "A person declined to run this call. {reason}",
    "denied_after_start": "This call was interrupted and may or may not have taken effect. A person declined to run it "
    "again. {reason}",
}
WORDING: dict[str, dict[str, str]] = {
    "native": _SHARED_WORDING
    | {
        "correction": "That could not be used. {fault} Call a tool correctly, or reply with the answer.",
        "last_step": "This is your last step. Call no tool: answer now, with what you have.",
    },
    "text": _SHARED_WORDING
    | {
        "correction": "That could not be used. {fault} Reply with 'Action:' and 'Action Input:' lines to use a tool, "
        "or with a 'Final Answer:' line.",
        "last_step": "This is your last step. Use no tool: give your 'Final Answer:' now, with what you have.",
    },
}
