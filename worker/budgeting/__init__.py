"""Keeps a batch within its budget of money or tokens, however many workers run it and even if one crashes.

The rule is that a try first reserves the most that it can cost. One try of a model goes like this.

1. `output_caps.py` lists the offers, which are the ways to send the request. A reply of any length could cost more
   than the whole budget, so most offers add a cap on its length. They go from the roomiest to the tightest.
2. `model_billing.py` prices each offer, which makes it an option of a `ReservationRequest`.
3. `budget.py` gathers the requests of this process's jobs, and takes them to the database together.
4. `models/queue/budgets.py` locks the batch, and grants each request the best option that fits and is fair. A fair
   share is what is left of the budget, divided among the jobs that may soon want it.
5. The request is sent with that option's cap. If the cap cuts the reply off, the try is charged and another asks for
   more room, so a cap never changes an answer.
6. The commit that records the cost also releases the reservation. `billing.py` does this for a try that gives no
   result. If such a try may have been billed and did not say for how much, an estimate stays counted as lost.

A request that does not fit waits for the calls in flight, which give back what they do not use. If only the length of
its job's own text keeps it from fitting, it is "outsized", and the job stands aside until the others have run. When
nothing fits and nothing is in flight, the batch pauses with advice on a higher budget.

A tool's service that charges by the call has one option, which is its price, and `billing.py` reserves that. A batch
without a budget reserves nothing, but its failed tries are still charged here.
"""
