"""What Discord would refuse or show, as far as the bot's requests go. Both stand-ins use it."""

import json
import re
from functools import cache

import jsonschema

from tests.shared import FOLDER

_SPECIFICATION = FOLDER / "api" / "discord.json"
_MARKUP = re.compile(
    r"""\\(?P<escaped>[^\w\s]|_)
    | ```\n(?P<block>.*?)\n```
    | `(?P<code>[^`]+)`
    | \*\*(?P<bold>(?:\\.|[^\\])+?)\*\*
    | <@(?P<user>\d+)>
    | <\#(?P<channel>\d+)>
    | <t:(?P<moment>\d+):R>
    | (?P<stray>[*_`]|~~|\|\||\]\(|<[@\#:]|@everyone|@here|https?://|discord\.gg/|:\w+:
        | ^(?:\#+|-\#|>+|-|\d+\.)\ )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def displayed(content, name_of, now):
    """The text as a reader sees it. Markup that the bot never means to use is an error."""

    def shown(match):
        text = match[match.lastgroup]
        match match.lastgroup:
            case "stray":
                raise AssertionError(f"Discord would read {text!r} as markup in {content!r}")
            case "bold":
                return displayed(text, name_of, now)
            case "user":
                return name_of(int(text))
            case "channel":
                return f"#{name_of(int(text)) or 'channel'}"
            case "moment":
                return _relative(int(text) - int(now))
        return text

    return _MARKUP.sub(shown, content)


def _relative(seconds):
    units = [(86400, "day"), (3600, "hour"), (60, "minute")]
    size, unit = next((pair for pair in units if abs(seconds) >= pair[0]), (1, "second"))
    count = round(abs(seconds) / size)
    amount = f"{count} {unit}{'s' * (count != 1)}"
    return f"in {amount}" if seconds >= 0 else f"{amount} ago"


def buttons_of(components):
    return {button["label"]: button["custom_id"] for row in components for button in row["components"]}


def check_request(method, path, body):
    """Raise AssertionError for a body that breaks a limit or, where it is at hand, the specification."""
    if body is None:
        return
    if path.endswith("/commands"):
        _check_commands(body)
    else:
        data = body.get("data", {}) if path.endswith("/callback") else body
        _check_message(data)
        _check_choices(data.get("choices", []))
    if _SPECIFICATION.exists():
        error = jsonschema.exceptions.best_match(_validator(method, path).iter_errors(_ids_as_text(body)))
        assert error is None, f"{method} {path}: {error.message}"


def _check_message(data):
    if data.get("content"):
        assert len(data["content"]) <= 2000, "content is too long"
        assert data.get("allowed_mentions", {}).get("parse") == [], "anyone could be pinged"
    assert len(data.get("nonce", "")) <= 25, "nonce is too long"
    for attachment in data.get("attachments", []):
        assert 0 < len(attachment.get("description", "")) <= 1024, "alt text is missing or too long"
    rows = [row["components"] for row in data.get("components", [])]
    assert len(rows) <= 5 and all(1 <= len(row) <= 5 for row in rows), "buttons do not fit"
    buttons = [button for row in rows for button in row]
    assert len({button["custom_id"] for button in buttons}) == len(buttons), "two buttons share a custom_id"
    assert all(len(button["custom_id"]) <= 100 and len(button["label"]) <= 80 for button in buttons)


def _check_choices(choices):
    assert len(choices) <= 25, "too many choices"
    assert all(1 <= len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in choices)


def _check_commands(commands):
    assert len(commands) <= 100, "too many commands"
    for command in commands:
        options = command["options"]
        assert len(options) <= 25, "too many options"
        parts = (command, *options, *(choice for option in options for choice in option.get("choices", [])))
        size = sum(len(part.get(key, "")) for part in parts for key in ("name", "description", "value"))
        assert size <= 8000, f"{command['name']} is declared at too great a length"
        for named in (command, *options):
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", named["name"]), named
            assert 1 <= len(named["description"]) <= 100, named
        required = [option["required"] for option in options]
        assert required == sorted(required, reverse=True), "a required option follows an optional one"
        for option in options:
            assert not (option.get("choices") and option["autocomplete"]), "choices exclude autocomplete"
            _check_choices(option.get("choices", []))


def _ids_as_text(value, is_id=False):
    """The specification has snowflakes as text; Discord also takes the numbers that discord.py sends."""
    match value:
        case dict():
            return {
                key: _ids_as_text(item, key in ("id", "users") or key.endswith("_id"))
                for key, item in value.items()
            }
        case list():
            return [_ids_as_text(item, is_id) for item in value]
    return str(value) if is_id and isinstance(value, int) else value


@cache
def _specification():
    return json.loads(_SPECIFICATION.read_text())


@cache
def _templates():
    return {re.compile(re.sub(r"\{\w+\}", "[^/]+", path)): path for path in _specification()["paths"]}


def _validator(method, path):
    template = next(template for pattern, template in _templates().items() if pattern.fullmatch(path))
    operation = _specification()["paths"][template][method.lower()]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return jsonschema.Draft202012Validator(schema | {"components": _specification()["components"]})
