"""订票和订酒店。每个订单是 bookings 文件夹里的一个文件；换成真的接口时，把 idempotency_key 传给它。"""

import datetime
from pathlib import Path

from reactq.tools import tool


def book(key: str, what: str) -> str:
    order = Path(__file__).with_name("bookings") / f"{key}.txt"  # 同一个 key 再写一次，还是同一个订单
    order.parent.mkdir(exist_ok=True)
    order.write_text(what, encoding="utf-8")
    return f"已订{what}，订单号 {key[:8]}"


@tool(idempotent=True, aliases=["订票"])
def book_ticket(city: str, date: datetime.date, idempotency_key: str) -> str:
    """订一张去某个城市的火车票。"""
    return book(idempotency_key, f"{date} 去{city}的火车票")


@tool(idempotent=True, aliases=["订酒店"])
def book_hotel(city: str, date: datetime.date, idempotency_key: str) -> str:
    """在某个城市订一晚酒店。"""
    return book(idempotency_key, f"{date} {city}的酒店")
