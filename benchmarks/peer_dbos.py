"""DBOS: an async workflow a question, a step a call, and the OpenAI SDK. It is spared its queue's polling."""

import os

import uvloop
from workload import TOOLS, answer_my_half, calculate, react, run_in_two_processes


async def main():
    from dbos import DBOS
    from openai import AsyncOpenAI

    openai = AsyncOpenAI(base_url=f"{os.environ['PROVIDER_URL']}/v1", api_key="none")
    DBOS(
        config={
            "name": "race",
            "system_database_url": os.environ["REACTQ_DATABASE_URL"],
            "executor_id": str(os.getpid()),
        }
    )

    @DBOS.step()
    async def ask_model(messages):
        reply = await openai.chat.completions.create(model="simulated", messages=messages, tools=TOOLS)
        return reply.choices[0].message.model_dump(exclude_none=True)

    @DBOS.step()
    async def use_tool(expression):
        return calculate(expression)

    @DBOS.workflow()
    async def answer_one(_, question):
        return await react(question, ask_model, use_tool)

    DBOS.launch()
    await answer_my_half(answer_one, 64)  # the best of 16, 32 and 64
    DBOS.destroy()


def run(rig, count):
    run_in_two_processes(rig, __file__, count)


if __name__ == "__main__":
    uvloop.run(main())
