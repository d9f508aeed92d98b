"""An option that takes one value is refused when it is given two. By itself, click would silently keep the last."""

import copy
from typing import Any

import click


def given_values(context: click.Context, arguments: list[str]) -> dict[str, list[Any]]:
    """Return every value that each single-valued option of the context's command was given, by the option's name."""
    # The arguments are parsed by a copy of the command, in which every option collects all its values.
    collector = copy.copy(context.command)
    collector.params = [copy.copy(each) for each in collector.params]
    single = [each for each in collector.params if isinstance(each, click.Option) and not (each.multiple or each.count)]
    for option in single:
        option.multiple = True
    lenient = click.Context(collector, resilient_parsing=True)  # The real parser explains any other mistake.
    values, _, _ = collector.make_parser(lenient).parse_args(list(arguments))
    return {option.name: values[option.name] for option in single if option.name and option.name in values}


def refuse_repeats(context: click.Context, given: dict[str, list[Any]]) -> None:
    for name, values in given.items():
        if len(set(values)) == 1:
            continue
        flags = [each.opts[0] for each in context.command.params if each.name == name]
        if len(flags) > 1:
            raise click.UsageError(f"Give only one of {' and '.join(flags)}.", context)
        raise click.UsageError(f"{flags[0]} was given more than once, and takes one value. Give it once.", context)
