"""LangGraph: the prebuilt agent, with Postgres checkpoints that are written before each next step."""

import os

import uvloop
from workload import PROMPT, answer_my_half, calculate, run_in_two_processes


async def calculator(expression: str) -> str:
    """Do a sum."""
    return calculate(expression)


async def main():
    from langchain.agents import create_agent
    from langchain_openai import ChatOpenAI
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
    from psycopg.rows import dict_row
    from psycopg_pool import AsyncConnectionPool

    options = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    async with AsyncConnectionPool(os.environ["REACTQ_DATABASE_URL"], max_size=20, kwargs=options) as pool:
        saver = AsyncPostgresSaver(pool)
        await saver.setup()
        model = ChatOpenAI(model="simulated", base_url=f"{os.environ['PROVIDER_URL']}/v1", api_key="none")
        agent = create_agent(model, [calculator], system_prompt=PROMPT, checkpointer=saver)

        async def answer_one(number, question):
            thread = {"configurable": {"thread_id": str(number)}}
            state = await agent.ainvoke({"messages": [("user", question)]}, thread, durability="sync")
            return state["messages"][-1].content

        await answer_my_half(answer_one, 16)  # the best of 16, 32 and 64


def run(rig, count):
    run_in_two_processes(rig, __file__, count)


if __name__ == "__main__":
    uvloop.run(main())
