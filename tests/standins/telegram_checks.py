"""What the Bot API demands of a call, whatever chat it is for."""

import io
import json
import re
from functools import cache

from PIL import Image

from tests.rooms.room import SeenFile
from tests.shared import FOLDER

MEDIA = ("photo", "animation", "document")
TEXT_FIELDS = {"text", "caption", "callback_query_id", "inline_query_id", "inline_message_id", "file_id"}
TEXT_FIELDS |= {"url", "secret_token"}
SCALARS = {"String": str, "Integer": int, "Boolean": bool, "Float": float, "InputFile": SeenFile}
MENTION = re.compile(r"(?<!\w)@[A-Za-z0-9_]{2,32}(?!\w)")
COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")
ADDRESS = re.compile(r"https?://\S+|\b[\w-]+\.(?:com|org|net|me|ng)\b")
ENTITY_NEEDS = {"bold": "", "code": "", "pre": "", "text_mention": "user", "date_time": "unix_time"}
ENTITY_NEEDS |= {"text_link": "url"}


class Refused(Exception):
    def __init__(self, description, status=400, **parameters):
        prefix = {400: "Bad Request: ", 403: "Forbidden: ", 409: "Conflict: "}.get(status, "")
        self.description, self.status, self.parameters = prefix + description, status, parameters


class Malformed(Refused):
    """A call that no correct bot would make."""


def require(condition, description):
    if not condition:
        raise Malformed(description)


def width(text):
    return len(text.encode("utf-16-le")) // 2


def covered(text, entity):
    start = 2 * entity["offset"]
    return text.encode("utf-16-le")[start : start + 2 * entity["length"]].decode("utf-16-le")


def decode(form):
    """A form's fields as values, with each attached file in the place that names it."""
    files = {
        name: SeenFile(value.filename, value.file.read())
        for name, value in form.items()
        if not isinstance(value, str)
    }
    fields = {
        name: value if name in TEXT_FIELDS else json.loads(value)
        for name, value in form.items()
        if name not in files
    }
    if "media" in fields:
        attachment = fields["media"]["media"].removeprefix("attach://")
        require(attachment in files, "wrong file identifier")
        fields["media"]["media"] = files.pop(attachment)
    return fields | files


@cache
def _specification():
    path = FOLDER / "api" / "telegram.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else None


def check_fields(method, fields):
    if specification := _specification():
        require(_fits_fields(fields, specification["methods"][method]), f"wrong fields: {fields!r:.500}")


def check_update(update):
    assert not _specification() or _fits(update, "Update"), update


def _fits_fields(value, entry):
    declared = {field["name"]: field for field in entry.get("fields", [])}
    return all(name in value for name, field in declared.items() if field["required"]) and all(
        name in declared and any(_fits(item, kind) for kind in declared[name]["types"])
        for name, item in value.items()
    )


def _fits(value, kind):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_fits(item, kind.removeprefix("Array of ")) for item in value)
    if kind in SCALARS:
        return type(value) is SCALARS[kind] or (kind == "String" and isinstance(value, SeenFile))
    entry = _specification()["types"][kind]
    if "subtypes" in entry:
        return any(_fits(value, subtype) for subtype in entry["subtypes"])
    return isinstance(value, dict) and _fits_fields(value, entry)


def with_found_entities(text, entities):
    """Telegram finds commands, @words and addresses by itself, in anything but code and other links."""
    entities = list(entities)
    for kind, pattern in (("url", ADDRESS), ("bot_command", COMMAND), ("mention", MENTION)):
        for found in pattern.finditer(text):
            start, length = width(text[: found.start()]), width(found[0])
            taken = (other for other in entities if other["type"] != "bold")
            if not any(start - other["length"] < other["offset"] < start + length for other in taken):
                entities.append({"type": kind, "offset": start, "length": length})
    return sorted(entities, key=lambda entity: entity["offset"])


def checked_text(fields, name):
    """A message's `text` or `caption`, and its entities."""
    entities_name, limit = {"text": ("entities", 4096), "caption": ("caption_entities", 1024)}[name]
    text, entities = fields.get(name, ""), fields.get(entities_name, [])
    require("parse_mode" not in fields, "the stand-in reads entities, not markup")
    require(text.strip() or name == "caption", "message text is empty")
    require(width(text) <= limit, f"message {name} is too long")
    require(len(entities) <= 100, "too many entities")
    end = 0
    for entity in entities:
        require(entity["type"] in ENTITY_NEEDS, "unsupported entity type")
        require((ENTITY_NEEDS[entity["type"]] or "type") in entity, "can't parse MessageEntity")
        require(entity["offset"] >= end and entity["length"] > 0, "entities overlap or are empty")
        end = entity["offset"] + entity["length"]
        require(end <= width(text), "entity ends after the end of the text")
        try:
            covered(text, entity)
        except UnicodeDecodeError:
            raise Malformed("entity begins or ends in a middle of a UTF-16 symbol") from None
    return {name: text, entities_name: with_found_entities(text, entities)}


def checked_keyboard(fields):
    rows = fields.get("reply_markup", {}).get("inline_keyboard", [])
    require(
        all(1 <= len(row) <= 8 for row in rows) and sum(map(len, rows)) <= 100, "reply markup is too long"
    )
    for button in (button for row in rows for button in row):
        require(button["text"], "button text is empty")
        require(1 <= len(button.get("callback_data", "").encode()) <= 64, "BUTTON_DATA_INVALID")
        require(button.get("style") in (None, "danger", "success", "primary"), "invalid button style")
    return {"inline_keyboard": rows}


def checked_upload(kind, upload):
    """The part of a message that shows a photo, an animation or a document."""
    require(kind in MEDIA, "unsupported media")
    require(isinstance(upload, SeenFile), "wrong file")
    require(0 < len(upload.data) <= (10 if kind == "photo" else 50) * 2**20, "file is empty or too big")
    ids = dict.fromkeys(("file_id", "file_unique_id"), f"file{hash(upload)}")
    if kind == "document":
        return {kind: ids | {"file_name": upload.name, "file_size": len(upload.data)}}
    try:
        image = Image.open(io.BytesIO(upload.data))
    except OSError:
        raise Malformed("IMAGE_PROCESS_FAILED") from None
    require(max(image.size) <= 1280, "a picture this large would be shrunk")
    require((image.format == "GIF") == (kind == "animation"), "only a GIF is an animation")
    picture = ids | {"width": image.width, "height": image.height}
    return {kind: [picture] if kind == "photo" else picture | {"duration": 1}}
