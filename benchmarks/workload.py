"""The prompt and the tool, for the contenders other than reactq."""

PROMPT = "Answer the user's question. Use the tools when they help. When you know the answer, reply with it."
PARAMETERS = {"type": "object", "properties": {"expression": {"type": "string"}}, "required": ["expression"]}
TOOLS = [{"type": "function", "function": {"name": "calculator", "description": "Do a sum.", "parameters": PARAMETERS}}]


def first_messages(question):
    return [{"role": "system", "content": PROMPT}, {"role": "user", "content": question}]


def calculate(expression: str) -> str:
    """Do a sum."""
    left, operator, right = expression.split()
    return str(int(left) * int(right) if operator == "*" else int(left) + int(right))
