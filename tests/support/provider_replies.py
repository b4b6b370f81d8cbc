"""The scripted provider's replies, in the shape of each API. A call is a tool's name and its arguments as text."""

import json


def chat(script, text, calls, tokens):
    listed = [{"id": "c", "type": "function", "function": {"name": name, "arguments": given}} for name, given in calls]
    message = {"role": "assistant", "content": None if calls else text, "tool_calls": listed or None}
    if script == "refused":
        message |= {"content": None, "refusal": "No."}
    ends = {"cut": "length", "cut call": "length", "filtered": "content_filter", "overflowed": "model_length"}
    choice = {"index": 0, "message": message, "finish_reason": ends.get(script, "tool_calls" if calls else "stop")}
    usage = {"prompt_tokens": tokens, "completion_tokens": 1, "total_tokens": tokens + 1}
    return {"id": "r", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice], "usage": usage}


def responses(script, text, calls, tokens):
    part = {"type": "refusal", "refusal": "No."} if script == "refused" else {"type": "output_text", "text": text}
    output = [
        {"type": "reasoning", "id": "t", "summary": []},
        {"type": "message", "id": "m", "role": "assistant", "content": [part]},
        *({"type": "function_call", "call_id": "c", "name": name, "arguments": given} for name, given in calls),
    ]
    reply = {"id": "r", "object": "response", "status": "completed", "output": output}
    reasons = {"cut": "max_output_tokens", "cut call": "max_output_tokens", "filtered": "content_filter"}
    if script in reasons:
        reply |= {"status": "incomplete", "incomplete_details": {"reason": reasons[script]}}
    if script == "overflowed":
        reply |= {"status": "failed", "error": {"code": "context_length_exceeded", "message": "Too long."}}
    return reply | {"usage": {"input_tokens": tokens, "output_tokens": 1}}


def messages(script, text, calls, tokens):
    blocks = [
        {"type": "tool_use", "id": "c", "name": name, "input": json.loads(given) if given.endswith("}") else given}
        for name, given in calls
    ]
    ends = {
        "cut": "max_tokens",
        "cut call": "max_tokens",
        "refused": "refusal",
        "filtered": "refusal",
        "overflowed": "model_context_window_exceeded",
    }
    return {
        "id": "r",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": [{"type": "text", "text": text}, *blocks],
        "stop_reason": ends.get(script, "tool_use" if calls else "end_turn"),
        "usage": {"input_tokens": 1, "cache_read_input_tokens": tokens - 1, "output_tokens": 1},
    }


# By the last segment of the API's path.
REPLIES = {"completions": chat, "responses": responses, "messages": messages}
