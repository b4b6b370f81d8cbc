import pytest

from editor.core.renames.former_names import FormerName
from editor.core.renames.owners import Owners
from editor.core.tool import Tool
from tests.support.builders import text, tool

ASK = Tool(tool("ask_bot", properties={"thread_id": text()}))
READ = Tool(tool("read_chat", properties={"chat_id": text()}))
LIST = Tool(tool("list_chats"))
OWNERS = Owners(
    "chat_id", [ASK, READ, LIST], {ASK: [FormerName("/thread_id", "chat_id", 2), FormerName("", "old_ask", 2)]}
)


@pytest.mark.parametrize(
    ("home", "sentence", "is_asks"),
    [
        (ASK, "Take chat_id from read_chat.", True),
        (ASK, "Unlike read_chat, chat_id is optional.", True),
        (ASK, "Later call `read_chat` with `chat_id`.", False),
        (ASK, "Вызови read_chat с chat_id позже.", False),
        (ASK, "Pass chat_id to read_chat.", False),
        (READ, "Give a chat_id.", False),
        (READ, "Reads chat_id; to write, use ask_bot.", False),
        (READ, "Takes the chat_id from ask_bot.", False),
        (READ, "Then ask_bot(text='a', chat_id=7).", True),
        (READ, "It is ask_bot's chat_id.", True),
        (READ, "See ask_bot.chat_id.", True),
        (LIST, "Returns a chat_id.", False),
        (LIST, "ask_bot returns a chat_id.", False),
        (LIST, "Дальше — read_chat, old_ask с chat_id.", True),
        (None, "Keep the chat_id and give it when calling ask_bot.", True),
    ],
)
def test_whose_parameter_a_mention_is(home, sentence, is_asks):
    assert [sentence[start:end] for start, end in OWNERS.spans(sentence, home, ASK)] == ["chat_id"] * is_asks
