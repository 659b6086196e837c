"""The command line and the public Python as plain data, and what a later version has lost of them."""

import inspect
from contextlib import suppress

import click

from kiltis_service import public
from tests.support.release import differences


def describe_command(command, parent=None):
    context = click.Context(command, parent, **command.context_settings)
    parameters = command.get_params(context)
    options = [each for each in parameters if isinstance(each, click.Option)]
    arguments = [each for each in parameters if isinstance(each, click.Argument)]
    by_flag = {flag: each for each in options for flag in (*each.opts, *each.secondary_opts)}
    by_place = {f"argument {place}": each for place, each in enumerate(arguments, start=1)}
    names = command.list_commands(context) if isinstance(command, click.Group) else []
    return {
        "takes": {name: _describe_parameter(each) for name, each in (by_flag | by_place).items()},
        "requires": [name for name, each in (by_flag | by_place).items() if each.required],
        "commands": {name: describe_command(command.get_command(context, name), context) for name in names},
    }


def _describe_parameter(parameter):
    variables = [parameter.envvar] if isinstance(parameter.envvar, str) else parameter.envvar or ()
    described = {"values": 0 if getattr(parameter, "is_flag", False) else parameter.nargs}
    default = parameter.default
    if parameter.multiple and isinstance(default, list | tuple) and len(default) == 1:
        [default] = default  # An option may come to repeat, and keep its default.
    optional = {
        "repeats": parameter.multiple,
        "choices": dict.fromkeys(map(str, getattr(parameter.type, "choices", ())), True),
        "variables": dict.fromkeys(variables, True),
        "default": isinstance(default, str | int | float) and default,
    }
    return described | {name: value for name, value in optional.items() if value}


def describe_public():
    """The names and signatures, and what the documented calls give."""
    return {
        "names": {name: _describe_name(getattr(public, name)) for name in public.__all__},
        "matches": {game: _play_offline(game) for game in ("insinooriksi", "fuksimatrikkeli")},
        "refusal": _refusal(),
    }


def _describe_name(value):
    if inspect.isfunction(value):
        return _describe_signature(value)
    if issubclass(value, Exception):
        return {"is": {base.__name__: True for base in value.__mro__ if base.__module__ == "builtins"}}
    members = {name: member for name, member in inspect.getmembers(value) if not name.startswith("_")}
    described = {name: _describe_signature(m) if inspect.isfunction(m) else {} for name, m in members.items()}
    return _describe_signature(value) | {"members": described}


def _describe_signature(function):
    takes, requires = {}, []
    for place, (name, each) in enumerate(inspect.signature(function).parameters.items()):
        takes[name] = {} if each.kind is each.KEYWORD_ONLY else {"place": place}
        if each.default is each.empty:
            requires.append(name)
    return {"takes": takes, "requires": requires}


def _play_offline(game):
    """With no house bots, which a later version may improve."""
    match, seen = public.OfflineMatch(game, [None, None], seed="wappu"), []
    while match.result is None:
        seat, prompt = next((seat, prompt) for seat in (0, 1) if (prompt := match.prompt(seat)))
        if len(seen) < 6:
            seen.append({"prompt": attributes(prompt), "view": attributes(match.view(seat))})
        match.move(seat, prompt.options[: max(prompt.min, 1)])
    return {"first_moves": seen, "end": attributes(match.view(None)), "result": attributes(match.result)}


def _refusal():
    try:
        public.OfflineMatch("insinooriksi", [None, None], seed="wappu").move(0, ["sauna"])
    except public.Refusal as refusal:
        return {"slug": refusal.code.slug, "detail": refusal.detail}


def attributes(value):
    """An object as a program reads it, whatever class it is of."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [attributes(each) for each in value]
    if isinstance(value, dict):
        return {str(name): attributes(each) for name, each in value.items()}
    members = ((name, getattr(value, name)) for name in dir(value) if not name.startswith("_"))
    return {name: attributes(member) for name, member in members if not callable(member)}


def surface_losses(released, current):
    """For either description: what is gone or changed, and what a caller must now give."""
    return [*differences(_without_requirements(released), current), *_new_requirements(released, current, "")]


def _without_requirements(described):
    if not isinstance(described, dict):
        return described
    return {name: _without_requirements(each) for name, each in described.items() if name != "requires"}


def _new_requirements(released, current, place):
    for name, value in released.items():
        with suppress(KeyError, TypeError):  # `differences` reports those
            if name == "requires":
                yield from (f"{place} now requires {each}" for each in current[name] if each not in value)
            elif isinstance(value, dict):
                yield from _new_requirements(value, current[name], f"{place}/{name}")
