"""What Discord refuses as an invalid form. The figures are its documentation's, not the bot's."""

import re

from tests.process.standin.payloads import FILE_BYTES

BUTTON, TEXT_MENU = 2, 3
LINK = 5
_FILE_NAME = re.compile(r"[-.\w]+", re.ASCII)


class Invalid(Exception):
    pass


IN_A_MESSAGES_MENU = 3


def require(holds, rule):
    if not holds:
        raise Invalid(rule)


def within(value, least, most, what):
    # The documentation says "characters", so text is counted in the stricter way: in UTF-16 units.
    size = len(value.encode("utf-16-le")) // 2 if isinstance(value, str) else len(value or ())
    require(least <= size <= most, f"{what} has length {size}, outside {least} to {most}")
    return size


def check_message(message):
    files, embeds = message.get("attachments") or [], message.get("embeds") or []
    within(message.get("content"), 0, 2000, "content")
    within(embeds, 0, 10, "embeds")
    within(files, 0, 10, "attachments")
    within((message.get("allowed_mentions") or {}).get("users"), 0, 100, "allowed mentions")
    require(sum(map(_embed_size, embeds)) <= 6000, "embeds are over 6000 characters")
    _check_components(message.get("components") or [])
    require(message.get("content") or embeds or files, "the message is empty")
    for file in files:
        require(file["size"] <= FILE_BYTES, "a file is over 10 MiB")
        within(file.get("description"), 0, 1024, "alt text")
        within(file["filename"], 1, 1024, "a file's name")
    # Discord renames a file with any other character, as discord.py's File.uri warns.
    kept = {f"attachment://{f['filename']}" for f in files if _FILE_NAME.fullmatch(f["filename"])}
    for url in (embed["image"]["url"] for embed in embeds if "image" in embed):
        require(url in kept or not url.startswith("attachment:"), f"{url} is not attached")


def check_choices(choices):
    within(choices, 0, 25, "choices")
    for choice in choices:
        within(choice["name"], 1, 100, "a choice's name")
        within(str(choice["value"]), 0, 100, "a choice's value")


def check_form(form):
    within(form["title"], 1, 45, "a form's title")
    within(form["custom_id"], 1, 100, "a form's id")
    within(form["components"], 1, 5, "a form's components")
    for part in form["components"]:
        within(part["label"], 1, 45, "a form's label")
        within(part["component"]["custom_id"], 1, 100, "a text box's id")
        within(part["component"].get("value"), 0, 4000, "a text box's text")


def check_thread(name):
    within(name.strip(), 1, 100, "a thread's name")


def check_commands(commands, installs):
    within(commands, 0, 100, "commands")
    for command in commands:
        if command.get("type") == IN_A_MESSAGES_MENU:
            within(command["name"], 1, 32, "a command's name")
            require(not command.get("description"), "a message's command has a description")
        else:
            require(_command_size(command) <= 8000, f"/{command['name']} is over 8000 characters")
        offered = set(command.get("integration_types") or ()) <= set(installs)
        require(offered, "the application does not offer that kind of install")


def _embed_size(embed):
    fields = embed.get("fields", [])
    within(fields, 0, 25, "fields")
    return (
        within(embed.get("title"), 0, 256, "a title")
        + within(embed.get("description"), 0, 4096, "a description")
        + within(embed.get("footer", {}).get("text"), 0, 2048, "a footer")
        + sum(within(field["name"].strip(), 1, 256, "a field's name") for field in fields)
        + sum(within(field["value"].strip(), 1, 1024, "a field's value") for field in fields)
    )


def _check_components(rows):
    within(rows, 0, 5, "rows")
    ids = [part["custom_id"] for row in rows for part in row["components"] if "url" not in part]
    require(len(set(ids)) == len(ids), "a custom id is repeated")
    for row in rows:
        has_menu = any(part["type"] != BUTTON for part in row["components"])
        within(row["components"], 1, 1 if has_menu else 5, "a row")
        for part in row["components"]:
            if part.get("style") == LINK:
                within(part["url"], 1, 512, "a link")
                require("custom_id" not in part, "a link has a custom id")
            else:
                within(part["custom_id"], 1, 100, "a custom id")
            if has_menu:
                within(part.get("placeholder"), 0, 150, "a placeholder")
            if part["type"] == TEXT_MENU:
                within(part["options"], 1, 25, "a menu")
                check_choices([option | {"name": option["label"]} for option in part["options"]])
                most, picked = (
                    part.get("max_values", 1),
                    [o for o in part["options"] if "default" in o],
                )
                require(len(picked) <= most <= len(part["options"]), "a menu's number of picks")
                values = [option["value"] for option in part["options"]]
                # Not documented, but refused as SELECT_COMPONENT_OPTION_VALUE_DUPLICATED.
                require(len(set(values)) == len(values), "a menu's value is repeated")
            elif part["type"] == BUTTON:
                within(part["label"].strip(), 1, 80, "a button's label")


def _command_size(part):
    name, options, choices = part["name"], part.get("options", []), part.get("choices", [])
    require(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"{name} is a bad name")
    within(options, 0, 25, f"the options of {name}")
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), f"{name} has a late required option")
    require(not (choices and part.get("autocomplete")), f"{name} has choices and autocomplete")
    check_choices(choices)
    return (
        len(name)
        + within(part["description"], 1, 100, f"the description of {name}")
        + sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
        + sum(map(_command_size, options))
    )
