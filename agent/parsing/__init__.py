"""Reads a model's reply as calls, an answer or a problem. `reading.py` is the entry point, and works in this order.

1. `channels.py` and `think_blocks.py` set the reasoning apart, and `control_tokens.py` drops harmless tokens.
2. Native calls, if there are any, are checked by `written_calls.py` and `arguments.py`.
3. Otherwise the text is searched for calls in a chat template's markup (`leaked_calls.py`), and for labels such as
   "Action:" (`labels.py` and `text_protocol.py`).
4. `stray_markup.py` takes a last look at a would-be answer, and `coded_calls.py` reads calls that are written as code.

`live_text.py` stands apart: it previews a reply that is still being written.
"""
