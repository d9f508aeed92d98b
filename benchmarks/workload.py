"""The prompt, the tool and the loop, for the contenders other than reactq."""

import asyncio
import json
import os
import subprocess
import sys

from replies import answer, question

PROMPT = "Answer the user's question. Use the tools when they help. When you know the answer, reply with it."
PARAMETERS = {"type": "object", "properties": {"expression": {"type": "string"}}, "required": ["expression"]}
TOOLS = [{"type": "function", "function": {"name": "calculator", "description": "Do a sum.", "parameters": PARAMETERS}}]


def first_messages(question):
    return [{"role": "system", "content": PROMPT}, {"role": "user", "content": question}]


def calculate(expression: str) -> str:
    """Do a sum."""
    left, operator, right = expression.split()
    return str(int(left) * int(right) if operator == "*" else int(left) + int(right))


async def react(question, ask_model, use_tool):
    messages = first_messages(question)
    while (message := await ask_model(messages)).get("tool_calls"):
        messages.append(message)
        for call in message["tool_calls"]:
            result = await use_tool(**json.loads(call["function"]["arguments"]))
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    return message["content"]


def run_in_two_processes(rig, script, count):
    """Each answers half of the questions, and checks its answers."""
    command = [sys.executable, script]
    subprocess.run([*command, "0", "0"], env=rig.env, check=True, capture_output=True)  # creates any tables
    quiet = {"env": rig.env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    processes = [subprocess.Popen([*command, str(half), str(count)], **quiet) for half in range(2)]
    assert [process.wait() for process in processes] == [0, 0]


async def answer_my_half(answer_one, concurrency):
    numbers = iter(range(int(sys.argv[1]), int(sys.argv[2]), 2))

    async def keep_answering():
        for number in numbers:
            assert await answer_one(number, question(number)) == answer(number)

    await asyncio.gather(*(keep_answering() for _ in range(int(os.environ.get("CONCURRENCY", concurrency)))))
