"""The `calculator` tool."""

from ...outcomes import ToolError
from ..kinds import quick_tool
from .arithmetic import evaluate


@quick_tool(read_only=True, aliases=["calculate", "计算器", "计算"])
async def calculator(expression: str) -> str:
    """Work out an arithmetic expression exactly, such as (12.5 + 8) * 3^2, 15% of 80 or sqrt(2)."""
    try:
        return evaluate(expression)
    except ValueError as error:
        raise ToolError(str(error)) from None
