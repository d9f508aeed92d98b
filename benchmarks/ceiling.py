"""The ceiling: a bare aiohttp loop, with no queue and nothing stored."""

import os

import aiohttp
import uvloop
from workload import TOOLS, answer_my_half, calculate, react, run_in_two_processes


async def main():
    async with aiohttp.ClientSession(os.environ["PROVIDER_URL"], connector=aiohttp.TCPConnector(limit=0)) as http:

        async def ask_model(messages):
            body = {"model": "simulated", "messages": messages, "tools": TOOLS}
            async with http.post("/v1/chat/completions", json=body) as reply:
                return (await reply.json())["choices"][0]["message"]

        async def use_tool(expression):
            return calculate(expression)

        await answer_my_half(lambda _, question: react(question, ask_model, use_tool), 512)


def run(rig, count):
    run_in_two_processes(rig, __file__, count)


if __name__ == "__main__":
    uvloop.run(main())
