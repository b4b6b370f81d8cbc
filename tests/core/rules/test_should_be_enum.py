import pytest

from tests.support.builders import fixed, hints, text, tool


def offered(name, description, **keywords):
    """The values that the fix would write; [] for a hint without a fix, and None for no hint."""
    found = hints("should-be-enum", tool(properties={name: text(description, **keywords), "leaf_shape": text()}))
    own = [hint for hint in found if hint.pointer.endswith(f"/{name}")]
    if not own:
        return None
    return own[0].fixes[0].edits[0].value if own[0].fixes else []


@pytest.mark.parametrize(
    ("name", "description", "values"),
    [
        ("pace", "Walking pace (slow for strolls, brisk/fast for exercise)", "slow brisk fast"),
        ("dir", "Sort it asc or desc", "asc desc"),
        ("pool", "The pool: indoor or outdoor. Default: indoor", "indoor outdoor"),
        ("filter", "Filter: all, unread, starred", "all unread starred"),
        ("command", "What to run: 'wash', 'rinse' or 'spin'", "wash rinse spin"),
        ("format", "The format: json for programs, text for people, or csv", "json text csv"),
        ("theme", "Theme (default, dusk, moss)", "default dusk moss"),
        ("op", "How to join them: AND or OR", "AND OR"),
        ("sort_by", "Sort the rows by age or weight", "age weight"),
        ("resolution", 'Values range ["720P", "1080P"]', "720P 1080P"),
        ("type", "Which bill. INBOUND is for purchases, fees, or rent. OUTBOUND is for sales.", "INBOUND OUTBOUND"),
        ("snooze", "Use 'never' to end it, 'until' with a date, or 'after' with a count.", "never until after"),
        ("action", "What to do. wash: removes the dirt. It is slow. dry: removes the water.", "wash dry"),
        (
            "action",
            '"kinds" — get available kinds with kind_id, size_cm, and unit_price. "tags" — get tags.',
            "kinds tags",
        ),
        ("order", "default or newest", "default newest"),
        ("owner_type", "Whether the owner is a 'person' or a 'firm'.", "person firm"),
        ("action", "Whether to lock or unlock every listed door.", "lock unlock"),
        ("stat", "Statistic (sum_1d/7d for totals, peak for the top)", "sum_1d sum_7d peak"),
        ("style", "Describe the mood, colours and lighting", None),
        ("role", "Role name or ARN", None),
        ("area", "City, state or country", None),
        ("muted", "0 is with sound, 1 is silent", "0 1"),
        ("quality", "'720p', '1080p' or 'source'", "720p 1080p source"),
        ("size", "One of 256x256, 512x512 or 1024x1024", "256x256 512x512 1024x1024"),
        ("currency", "Currency code: NOK, ISK, or CHF", "NOK ISK CHF"),
        ("cover", 'Pick a cover: "plain", "linen", "custom"', "plain linen custom"),
        ("roast", "If given, one of light, medium or dark.", "light medium dark"),
        ("roast", "Choose from 'light' or 'dark'.", "light dark"),
        ("roast", "One of light or dark (e.g. for espresso).", "light dark"),
        ("roast", "Either 'light' or 'dark', or omit it.", "light dark"),
        ("roast", "'light': brief roasting, 'dark': long roasting", "light dark"),
        ("roast", "Roast: light/medium/dark", "light medium dark"),
        ("roast", "How dark. Can be light, medium, or dark.", "light medium dark"),
        ("roast", "Set to 'light' for filter coffee or 'dark' for espresso.", "light dark"),
        ("roast", "Roast [light, dark, french]", "light dark french"),
        ("roast", "Whether to order a light or dark roast", None),
        ("roast", "Must be exactly one of: Light Roast, Dark Roast, Cold Brew", "Light Roast|Dark Roast|Cold Brew"),
        ("roast", "Roast: light (fruity, sour, etc.), dark (bitter), french (burnt)", "light dark french"),
        ("format", "Output format: 'csv' (default) or 'tsv'. Use it for exports, e.g. to a sheet.", "csv tsv"),
        ("format", "Custom output format. Options: csv, tsv", "csv tsv"),
        ("format", "Format for the response (csv, tsv)", "csv tsv"),
        ("format", "Return the table as csv or tsv", "csv tsv"),
        ("state", "One of: new, on hold or done.", "new|on hold|done"),
        ("state", "Filter by state: open, closed, all", "open closed all"),
        ("state", "Filter by state (open, closed, any)", "open closed any"),
        ("reach", "Who sees it: 'team' means members only; 'all' means everyone, like guests.", "team all"),
        ("depth", 'How much. "bare" skips notes. "full" adds them, such as "see below".', "bare full"),
        ("sort", "Sort key:\n  new - latest first\n  top - most votes", "new top"),
        ("mode", "Режим: fast, чтобы успеть, или exact, чтобы не ошибиться", "fast exact"),
        ("delivery", "Способ доставки: courier (курьер), pickup (самовывоз)", "courier pickup"),
        ("delivery_type", "Способ доставки: курьер, почта или самовывоз", "курьер почта самовывоз"),
        ("delivery", "1 — курьер, 2 — почта, 3 — самовывоз", "1 2 3"),
    ],
)
def test_a_closed_set_in_any_wording(name, description, values):
    assert offered(name, description) == (values and values.split("|" if "|" in values else " "))


@pytest.mark.parametrize(
    "description",
    [
        "The new content. If the cell is a checkbox, pass 'yes' or 'no'.",
        "Pass 'yes' or 'no' when the cell is a checkbox.",
        "Новое значение. Для флажка передайте 'yes' или 'no'.",
        "Any trait of a tree. `leaf_shape` can be 'oval' or 'lobed'.",
        "Любой признак; leaf_shape может быть 'oval' или 'lobed'.",
        "Where it goes, needed for 'copy'/'move'.",
        "A row number or 'first', 'last'.",
        "'auto', 'off' or a number of rows.",
        "'auto', 'off' или число строк.",
        "Options:\n- 'tea': hot\n- 'juice': cold\n- Or enter your own drink",
        "Narrow to a maker ('Acme', 'Globex', 'Initech').",
        "A JSON object of settings. Its tone is one of warm, cold or flat.",
        "The whole TOML or INI text of the file.",
        "A voucher. Can be either uppercase or lowercase.",
        "Take it from `order.line_id` or `order.item_id`.",
    ],
)
def test_values_that_are_not_the_whole_set_give_no_enum(description):
    assert offered("entry", description) is None


@pytest.mark.parametrize(
    ("name", "description", "keywords"),
    [
        ("method", "The HTTP method.", {}),
        ("log_level", "How much to log.", {}),
        ("legend", None, {"default": "bottom"}),
        ("summary_style", None, {"default": "terse"}),
        ("action", "What to do, e.g. 'water', 'prune'.", {}),
        ("format", "For pictures: 'png' or 'gif'.", {}),
        ("interval", "Step (5m for a day, 1d for a year)", {}),
    ],
)
def test_a_choice_without_a_full_list_gets_a_hint_and_no_fix(name, description, keywords):
    assert offered(name, description, **keywords) == []


@pytest.mark.parametrize(
    ("description", "keywords", "extra"),
    [
        ("One of tea or juice.", {"default": ""}, ""),
        ("One of tea or juice.", {"examples": ["milk"]}, "milk"),
        ("One of tea or juice. Defaults to water.", {}, "water"),
        ("One of tea or juice. Example: 'milk'", {}, "milk"),
    ],
)
def test_an_enum_admits_the_default_and_the_examples(description, keywords, extra):
    assert offered("drink", description, **keywords) == ["tea", "juice", extra]


def test_a_list_is_found_after_many_mentions_and_ends_with_its_sentence():
    actions = "".join(f"{action} (name, phase);\n" for action in ("create", "update", "copy", "move"))
    description = f"Manage moons.\n{actions}\nphase is one of: new, waxing, full. tint is a code such as #EEE."
    (hint,) = hints("should-be-enum", tool(description=description, properties={"phase": text()}))
    assert hint.details == {"values": ["new", "waxing", "full"]}


def test_the_values_of_another_parameters_enum_are_not_offered():
    properties = {
        "kind": text(enum=["day_pass", "week_pass", "year_pass"]),
        "start": text("Start (day_pass, week_pass)"),
    }
    assert not hints("should-be-enum", tool(properties=properties))
    assert hints("should-be-enum", tool(properties={"start": properties["start"]}))


def test_a_list_of_endings_is_no_enum():
    assert offered("period", "A number and a unit. Valid units: `d`, `w`, `m`.", examples=["7d", "2w"]) is None


def test_an_enum_admits_what_an_example_call_sends():
    drinks = {"type": "array", "items": text(), "description": "Any of tea, juice.", "default": ["water"]}
    raw = tool(description='Order drinks. Example: {"drinks": ["milk"]}', properties={"drinks": drinks})
    items = fixed("should-be-enum", raw)["inputSchema"]["properties"]["drinks"]["items"]
    assert items["enum"] == ["tea", "juice", "water", "milk"]


def test_a_list_under_the_names_plural_is_found():
    raw = tool(description="Pick a joke.\n\nKnown categories:\n- puns\n- riddles", properties={"category": text()})
    assert hints("should-be-enum", raw)[0].details["values"] == ["puns", "riddles"]


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("roasts", "Roasts, separated by commas. Allowed values: light, medium, dark"),
        ("roasts", "One or more of: light, medium, dark"),
        ("roasts", "Обжарки через запятую, допустимые значения: light, medium, dark"),
        ("flags", "Passed to the grinder. Valid values: fine, coarse, quiet"),
        ("recipe", "One of: flat_white, cold_brew, mocha. Call list_recipes to see all available recipes."),
        ("clue_2", "Second sentence, can be fact or fiction"),
        ("story", "Write a long or short story here"),
        ("price", "The net price (positive = you pay, negative = you are paid)"),
        ("cap", "Needed if the order's `leaf_shape` field was `oval` or `round`."),
        ("rule", "A filter. Write it as a formula. Some fields (owner, town, ward) need ids."),
        ("html", "The page. It is sent as it is. Tags must be one of: table, tr, td."),
        ("greeting", "Placeholders may be used: {{NAME|friend}}"),
        ("car", "Car description, e.g. 'лада нива'"),
        ("formula", "Written as https://example.com/docs/v2/user_guide/syntax shows"),
        ("query_string", "In the shop's own language (price, weight, colour)"),
        ("file_path", "A file in any supported format (CSV, ODS, XLS)"),
        ("port", "An empty value means `80` or `443`."),
        ("due", 'When it is due. Used by "create" and "update" actions.'),
        ("shelf_id", "The shelf. Give exactly one of shelf_id or shelf_code."),
        ("version", "The version (branch, tag, or commit) to read"),
        ("screen", "As '<width>x<height>[,touch]'. 'touch' and 'pen' to add those inputs."),
        ("value", 'What to fill in. "true" or "false" for a checkbox.'),
        ("heading", "The heading: 'TITLE', 'H1' through 'H6'."),
        ("role", 'Goes with action:"hire" or action:"promote". A job title, e.g. "Cook".'),
        ("slot", "When the shop is open (9:30am, 4:00pm)"),
        ("saved_level", "The level, serialized by the editor"),
        ("step", "Step: open/close LID, add_beans, add_water"),
    ],
)
def test_no_enum_where_it_would_refuse_good_values(name, description):
    assert offered(name, description) is None


@pytest.mark.parametrize(
    ("name", "description", "values"),
    [
        ("format", "Either csv (comma-separated) or tsv (tab-separated)", ["csv", "tsv"]),
        ("kind", "The kind of examples to show: easy, hard or mixed", ["easy", "hard", "mixed"]),
        ("line", "The line to ring (internal or external)", ["internal", "external"]),
    ],
)
def test_lists_that_only_look_open(name, description, values):
    assert offered(name, description) == values


def test_plain_words_under_a_plain_name_are_a_guess():
    [hint] = hints("should-be-enum", tool(properties={"riddle": text("Can be rhyme or joke")}))
    assert hint.fixes[0].is_guess
