"""Shorthands for the tests of what particular models are sent and what they report."""

from reactq.config.settings import AgentSettings, Settings
from reactq.upstream.providers.model_specs import model_spec


def spec(reference, settings=None, **agent):
    return model_spec(settings or Settings(), AgentSettings(**agent), reference, native_tools=True)


def with_usage(reply, **more):
    return reply | {"usage": reply["usage"] | more}
