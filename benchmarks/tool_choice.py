"""How often `max_tools` shows the model the right tool, among 40.

    python benchmarks/tool_choice.py

The tools and questions are model-written and model-labelled, after the ranking was written; it was not tuned to them.
Each tool has one question in the terms of its trade, and one as a customer might put it.
"""

from reactq.agent.opening import most_relevant
from reactq.agent.snapshot import ToolSpec

CASES = """
order_status | Look up the delivery status of an order | Has order 5512 been delivered? | Where's my parcel got to?
cancel_order | Cancel an order that has not shipped | Please cancel order 881 | I don't want the lamp I ordered any more
refund | Refund a payment to the customer's card | I need a refund for the broken kettle | Can I get my money back?
stock_level | How many units of a product are in stock | Is the blue mug in stock? | Do you have any mugs left?
product_reviews | Read customers' reviews and ratings of a product | Show reviews of the X2 | Is the X2 any good?
update_address | Change a customer's shipping address | Change my address to 4 Elm Road | I moved house last week
reset_password | Send a link to reset an account's password | I forgot my password | I can't log in to my account
invoice | Create or download an invoice as a PDF | Send me the invoice for May | I need a receipt for my taxes
exchange_rate | Convert an amount between currencies | What is the dollar exchange rate? | Convert 40 euros to yen
stock_quote | The latest share price for a ticker | What is the share price of ACME? | How are ACME shares doing?
weather | The weather forecast for a city | What's the weather in Oslo? | Will I need an umbrella tomorrow?
flight_search | Find flights between two airports | Find a flight to Lisbon | How can I fly to Lisbon cheaply?
hotel_booking | Book a hotel room for given dates | Book a hotel in Rome | I need a room in Rome for two nights
directions | Driving or walking directions between places | Directions to the station | How do I drive to Leeds?
calendar_add | Add an event or meeting to the calendar | Add a meeting on Friday | Put the dentist in my calendar
send_email | Send an email to a recipient | Email the team the notes | Write to the landlord about the leak
translate | Translate text into another language | Translate this into German | How do you say thanks in Thai?
define_word | The dictionary definition of a word | Define serendipity | What does the word laconic mean?
unit_convert | Convert between units of length, mass or volume | Convert 5 miles to km | How many grams is an ounce?
news | Recent news headlines about a topic | Any news on the election? | What happened in Chile today?
recipe | Find cooking recipes by ingredient | A recipe with leeks | What can I cook with eggs and rice?
nutrition | Calories and nutrients in a food | Calories in an avocado | How much protein is in tofu?
sql_query | Run a read-only SQL query on the sales database | Query total sales by month | How much did we sell?
git_log | List recent commits in a repository | Show the last five commits | Who changed the repository yesterday?
open_ticket | Open a support ticket for a bug or fault | Open a ticket for the printer | I want to report a bug
server_health | CPU, memory and disk use of a server | Is the server's disk full? | Why is web-3 so slow?
time_zone | The current time in a city or time zone | What time is it in Lima? | Is it night in Tokyo now?
sports_scores | Scores and results of football matches | Last night's football scores | Did Leeds win the match?
查快递 | 根据单号查询快递的物流信息 | 帮我查一下这个快递单号 | 我的包裹到哪儿了
订火车票 | 预订两个城市之间的火车票或高铁票 | 订一张去武汉的火车票 | 我想坐高铁去上海
查话费 | 查询手机话费余额和流量 | 我的话费还剩多少 | 这个月流量够用吗
挂号 | 预约医院的门诊挂号 | 帮我挂一个眼科的号 | 我想去看医生
交水电费 | 缴纳水费、电费和燃气费 | 交一下这个月的电费 | 家里的燃气欠费了
点外卖 | 从附近的餐厅点外卖 | 帮我点一份外卖 | 我饿了，送碗面过来
查违章 | 查询车辆的交通违章记录和罚款 | 我的车有没有违章 | 上周闯红灯要罚多少钱
查公积金 | 查询住房公积金的余额和缴存记录 | 公积金余额是多少 | 单位给我缴存了多少
叫车 | 呼叫出租车或网约车 | 帮我叫一辆出租车 | 打个车去机场
查空气质量 | 查询城市的空气质量指数 | 北京今天空气质量怎么样 | 外面有雾霾吗
买电影票 | 查询电影场次并购买电影票 | 买两张今晚的电影票 | 最近有什么片子在上映
请假 | 提交请假申请，查询剩余年假 | 我要请两天假 | 明天不舒服，不去上班了
"""

if __name__ == "__main__":
    rows = [line.split(" | ") for line in CASES.strip().splitlines()]
    tools = [ToolSpec(name, description, {}) for name, description, *_ in rows]
    print("| Questions | First | Among 5 | Among 10 |\n|---|---|---|---|")
    for title, column in (("In the tool's terms", 2), ("In other words", 3)):
        hits = [
            sum(tool in most_relevant(row[column], tools, n) for tool, row in zip(tools, rows, strict=True))
            for n in (1, 5, 10)
        ]
        print(f"| {title} | " + " | ".join(f"{hit} of {len(rows)}" for hit in hits) + " |")
