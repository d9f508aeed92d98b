-- The fleet's limiter for one provider account and model. Each worker process calls it with what has happened since
-- its last call and with the calls that it would like to make. docs/limits.md describes the behaviour.
--
-- KEYS[1]: the state, as MessagePack. All of it may be lost at any time.
-- ARGV[1]: the request, as JSON (see Gate._request).
-- Returns JSON: a delay for each call that is granted, when to ask again, and what the others wait for.
--
-- Times are seconds on Redis's clock, and rates are per second.

local NO_LIMIT = 1e6

-- Pacing
local REQUEST_SHARE = 0.975 -- This much of a known quota is used. The rest absorbs jitter.
local TOKEN_SHARE = 0.985
local WARY_TOKEN_SHARE = 0.95 -- Less is used after a 429, since the provider may count each second strictly.
local WARY_SECONDS = 60
local HORIZON = 0.08 -- A call may be granted this far ahead, so that one message serves many calls.
local SLICE = 0.01 -- The tokens that were spent are recorded in slices of this length.
local TOKEN_CREDIT = 0.1 -- This much idle time is saved up for a burst of tokens.

-- Finding an unknown limit
local FIRST_RATE = 50
local RATE_GAIN = 7 -- Each grant adds this, so a busy fleet doubles its rate every 0.1 s.
local LEARNED_SHARE = 0.95 -- The rate starts again at this much of a ceiling that 429s revealed.
local PROBE_STEP = 0.02 -- The rate first goes beyond a ceiling by about this share, and then exponentially.
local MOST_PROBE_EXPONENT = 20 -- This keeps that exponential finite.
local HISTORY_SLICES = 40 -- The recent past is recorded in this many slices, which keeps the state small.
local LEAST_CEILING = 0.01
local PROVEN_AFTER = 10 -- A ceiling that was measured over this many accepted calls is trusted.
local SPENT_AFTER = 8 -- This many 429s in a row show a spent quota.
local FIRST_BACKOFF = 0.125 -- A spent quota that names no wait is left alone for a time that doubles.
local LONGEST_BACKOFF = 8
local DRY_SECONDS = 5 -- A quota that stays spent for this long may be counted over a long period.
local LONGEST_PERIOD = 200 -- Dry spells that are further apart than this are taken to be unrelated.

-- 429s that no rate explains
local HEAVY_LOSS = 0.4 -- A loss is heavy if more than this share of calls is refused,
local HEAVY_REFUSALS = 6 -- and at least this many.
local LIGHT_LOSS = 0.2
local NOISE_AFTER = 3 -- After this many futile cuts of the rate, 429s are ignored for a while.
local NOISE_SECONDS = 60
local NOISE_PENALTY = 5 -- If ignoring them proves wrong, it takes this many more futile cuts to try it again.

-- Processes and outages
local PERMIT_LIFE = 3 -- A process renews its permits every second.
local STARVED_AFTER = 0.5 -- A process that has waited this long goes before others of its priority.
local WAIT_GRACE = 0.2 -- A process still counts as waiting if it asks again this late.
local OUTAGE_AFTER = 5 -- This many different calls must fail, with no success between them.
local FIRST_PROBE_GAP = 0.2 -- During an outage single calls go through, at gaps that grow.
local PROBE_GAP_GROWTH = 1.6
local LONGEST_PROBE_GAP = 10
local STATE_LIFE = 600 -- What was learned is forgotten after this long without a call.

-- A process that must wait asks again after at most this long, by the cause, since things may change meanwhile.
local POLL = { blocked = 0.25, tokens = 0.1, concurrency = 0.05, fairness = 0.02, any = 1 }

local ask = cjson.decode(ARGV[1])
local report = ask.report
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local packed = redis.call('GET', KEYS[1])
local state = packed and cmsgpack.unpack(packed) or {
  at = now, -- when the script last ran
  holders = {}, -- for each process, its calls in flight and how long it has waited

  next_at = 0, -- when the request rate allows the next call
  tokens_at = 0, -- when the token rate does
  spent = {}, -- tokens, by slice of time

  ramp = FIRST_RATE, -- the rate while no limit is known
  ceiling = ask.ceiling, -- the rate that 429s revealed; a process remembers it even if Redis forgets
  paced = 0, -- seconds of use since the ceiling was set
  hold = 0, -- seconds of use for which the rate stays under the ceiling
  cuts = 0, -- how often the ceiling has been cut
  cut_at = 0,
  history = {}, -- recent slices of time, each { when, calls sent, calls refused }
  futile = 0, -- cuts that did not stop the 429s
  noise_until = 0,

  refusals = 0, -- 429s in a row
  accepted = 0, -- calls since the quota last opened
  blocked_until = 0,
  backoff = 0,

  done = 0, -- calls that finished lately
  busy = 0, -- the seconds with calls in flight over which they did
  failures = 0, -- in a row
}

local function clamp(value, low, high) return math.max(low, math.min(high, value)) end

-- The rate ------------------------------------------------------------------------------------------------------------

local function known_rate()
  return math.min(ask.rate or NO_LIMIT, state.stated_requests or NO_LIMIT) * REQUEST_SHARE
end

-- Under a learned ceiling the rate creeps up to it for `hold` seconds of use, then probes beyond it, ever faster.
local function current_rate()
  if not state.ceiling then
    if ask.rate then return known_rate() end
    return math.min(known_rate(), state.ramp)
  end
  if state.paced < state.hold then
    local share = LEARNED_SHARE + (1 - LEARNED_SHARE) * state.paced / state.hold
    return math.min(known_rate(), state.ceiling * share)
  end
  local time_constant = math.max(0.5, 2 / state.ceiling) -- half a second, or two calls
  local exponent = math.min((state.paced - state.hold) / time_constant, MOST_PROBE_EXPONENT)
  return math.min(known_rate(), state.ceiling * (1 - PROBE_STEP + PROBE_STEP * math.exp(exponent)))
end

-- The recent past is one second, or long enough to hold five calls.
local function recent_span() return math.max(1, 5 / (state.ceiling or FIRST_RATE)) end

local function remember(at, sent, refused)
  local last = state.history[#state.history]
  if last and at - last[1] < recent_span() / HISTORY_SLICES then
    last[2] = last[2] + sent
    last[3] = last[3] + refused
  else
    table.insert(state.history, { at, sent, refused })
  end
end

local function forget_old_history()
  while state.history[1] and state.history[1][1] < now - recent_span() do table.remove(state.history, 1) end
end

-- Returns how many recent calls were accepted, the share that was refused, and how many were.
local function recent_calls()
  forget_old_history()
  local sent = 0
  local refused = 0
  for _, slice in ipairs(state.history) do
    if slice[1] <= now then sent = sent + slice[2] end
    refused = refused + slice[3]
  end
  return math.max(sent - refused, 0), refused / math.max(sent, refused, 1), refused
end

-- Some providers refuse a share of calls at any rate. Where 429s keep coming below the ceiling, try ignoring them. If
-- their share then climbs with the rate, they were a limit after all.
local function is_noise(loss, refused)
  local is_heavy = loss > HEAVY_LOSS and refused >= HEAVY_REFUSALS
  if now < state.noise_until then
    if is_heavy then
      state.noise_until = 0
      state.futile = -NOISE_PENALTY
    end
    return not is_heavy
  end
  if state.ceiling and now - state.cut_at > recent_span() then
    if state.paced < state.hold and not is_heavy then
      state.futile = state.futile + 1
    elseif state.futile > 0 then
      state.futile = math.max(state.futile - 0.5, 0)
    end
    if state.futile >= NOISE_AFTER then
      state.noise_until = now + NOISE_SECONDS
      state.futile = 0
      state.ramp = state.ceiling
      state.ceiling = nil
      return true
    end
  end
  return false
end

-- Lower the ceiling from `rate` to what was accepted. Within one span it is at most halved.
local function cut_ceiling(rate, accepted)
  local span = recent_span()
  local measured = accepted / span
  -- Just after a start or a pause the span is not full, and one stray 429 must not be read as a low limit.
  local is_young = now - state.history[1][1] < 0.7 * span and state.refusals < 3 and accepted < 25
  if is_young then measured = math.max(measured, 0.8 * rate) end
  if now - state.cut_at > span then
    state.cut_at = now
    state.cuts = state.cuts + 1
    if state.ceiling then
      state.lowest = math.min(rate, state.ceiling) / 2
    else
      state.lowest = math.min(rate, 4) -- The first cut is from a guess, so it may go much deeper.
    end
    state.ceiling = rate
  end
  state.ceiling = math.max(math.min(state.ceiling or rate, measured), state.lowest or 1, LEAST_CEILING)
end

-- Probing costs a rejection and a pause, so it is rare where those are dear. One stray 429 proves no ceiling.
local function seconds_before_probing(accepted)
  if accepted < PROVEN_AFTER and state.cuts <= 1 then return 0 end
  local for_twenty_calls = 20 / state.ceiling
  local for_fifteen_pauses = math.min(15 * (report.retry_after or 0), 60)
  return math.max(1.5, for_twenty_calls, for_fifteen_pauses)
end

-- While a provider refuses calls, the rate at which it accepts them is its limit.
local function learn_from_429s()
  remember(now, 0, report.throttled)
  local accepted, loss, refused = recent_calls()
  -- Near a token limit, a few long replies together cause the odd 429. The rate of requests is not to blame.
  local near_token_limit = now - (state.short_of_tokens_at or 0) < 1 and loss < LIGHT_LOSS and not report.retry_after
  if near_token_limit or is_noise(loss, refused) then return end

  -- A run of 429s with no success between them says that the quota is spent, and nothing about its rate.
  state.refusals = state.refusals + report.throttled
  local is_spent = (accepted == 0 and state.refusals > 1) or state.refusals >= SPENT_AFTER
  if not state.ceiling or not is_spent then cut_ceiling(current_rate(), accepted) end

  local pause = report.retry_after
  if not pause and is_spent and now >= state.blocked_until then
    state.backoff = clamp(state.backoff * 2, FIRST_BACKOFF, LONGEST_BACKOFF)
    pause = state.backoff
  end
  if is_spent then state.dry_since = state.dry_since or now end
  state.blocked_until = math.max(state.blocked_until, now + (pause or 0))
  state.paced = 0
  state.hold = seconds_before_probing(accepted)
  state.next_at = math.min(state.next_at, now + HORIZON) + 1 / state.ceiling
end

-- After a long dry spell, calls are accepted again. One such spell may be an accident. A second shows a quota that is
-- counted over a long period, such as a minute, and its rate is what was accepted from one opening to the next.
local function learn_from_dry_spell()
  local period = state.opened_at and now - state.opened_at
  state.paced = 0
  state.hold = 0
  if period and period < LONGEST_PERIOD and state.accepted > 0 then
    state.ceiling = state.accepted / period
    state.hold = 2 * period
  elseif ask.rate then
    state.ceiling = nil
  end
  state.opened_at = now
  state.accepted = 0
end

-- Calls in flight -----------------------------------------------------------------------------------------------------

local in_flight = 0
for name, holder in pairs(state.holders) do
  if holder.expires < now then
    state.holders[name] = nil
  else
    in_flight = in_flight + holder.calls
  end
end

-- A server may queue instead of refusing. Allow no more in flight than it has shown it can finish in good time.
local good_time = ask.timeout / 3
if in_flight > 0 then
  local kept = math.exp((state.at - now) / good_time)
  state.done = state.done * kept
  state.busy = state.busy * kept + good_time * (1 - kept)
end
state.done = state.done + report.ok
state.at = now
if report.timeouts > 0 then state.timed_out_at = now end
-- Some calls must go before any has finished. A longer timeout leaves time for more, unless calls have timed out.
local least_in_flight = clamp(ask.timeout / 20, 4, 32)
if now - (state.timed_out_at or 0) < ask.timeout * 3 then least_in_flight = 2 end
local finished_in_good_time = state.done / math.max(state.busy, 0.001) * good_time
local most_in_flight = math.min(ask.concurrency or NO_LIMIT, math.max(least_in_flight, finished_in_good_time))

local me = state.holders[ask.holder] or { calls = 0, waits_until = 0 }
state.holders[ask.holder] = me
in_flight = in_flight - me.calls + ask.in_flight
if me.waits_until < now then me.since = now end
me.calls = ask.in_flight
me.priority = ask.priority
me.expires = now + PERMIT_LIFE

-- More urgent calls go first, wherever they wait, and no process is passed over for long.
local function must_give_way()
  for _, other in pairs(state.holders) do
    if other ~= me and other.waits_until >= now then
      local is_starved = other.priority == me.priority and other.since < math.min(me.since, now - STARVED_AFTER)
      if is_starved or other.priority > me.priority then return true end
    end
  end
  return false
end

-- What happened -------------------------------------------------------------------------------------------------------

state.stated_requests = report.stated_requests or state.stated_requests
state.stated_tokens = report.stated_tokens or state.stated_tokens
if report.throttled > 0 then state.wary_until = now + WARY_SECONDS end
local token_share = now < (state.wary_until or 0) and WARY_TOKEN_SHARE or TOKEN_SHARE
local token_rate = math.min(ask.token_rate or math.huge, state.stated_tokens or math.huge) * token_share
state.tokens_at = state.tokens_at + report.extra_tokens / token_rate

-- Pacing holds the average. A provider that counts the last second also needs each second's total held.
local function spend(at, tokens)
  if token_rate == math.huge then return end
  local slice = math.floor(at / SLICE)
  state.spent[slice] = (state.spent[slice] or 0) + tokens
end

local function second_is_full(start, tokens)
  local total = 0
  for slice, amount in pairs(state.spent) do
    if slice * SLICE < now - 1 - SLICE then state.spent[slice] = nil end
    if slice >= math.floor((start - 1) / SLICE) then total = total + amount end
  end
  local is_small = tokens < token_rate / 10 -- A few large calls never fill a second evenly, so they are only paced.
  return is_small and total > 0 and total + tokens > token_rate
end

spend(now - report.call_seconds, report.extra_tokens)

if report.ok + report.throttled > 0 then -- The service is up.
  if state.probe_gap and state.probe_gap > 1 then state.ramp = FIRST_RATE end -- It starts slowly after a long outage.
  state.failures = 0
  state.probe_at = nil
  state.probe_gap = nil
  state.answered = true
else
  state.failures = state.failures + report.failed
  if state.failures >= OUTAGE_AFTER and not state.probe_at then
    state.probe_at = now + FIRST_PROBE_GAP
    state.probe_gap = FIRST_PROBE_GAP
  end
end
if report.ok > 0 then -- The quota is open.
  if state.dry_since and now - state.dry_since > DRY_SECONDS then learn_from_dry_spell() end
  state.backoff = 0
  state.refusals = 0
  state.dry_since = nil
  state.probing_until = nil
  state.accepted = state.accepted + report.ok
end
if report.throttled > 0 then learn_from_429s() end

-- What may happen now -------------------------------------------------------------------------------------------------

-- While the limit is unknown, each call that is granted ahead may be one more 429.
local is_limit_known = state.ceiling or ask.rate or ask.token_rate or state.stated_requests
local horizon = is_limit_known and HORIZON or HORIZON / 8
local giving_way = #ask.wanted > 0 and must_give_way()

-- Returns why a call cannot start at `start`, and how soon to ask again. Returns nothing if it can.
local function obstacle(start, tokens)
  local held_until = math.max(state.blocked_until, state.backoff > 0 and state.probing_until or 0)
  if now < held_until then return 'throttled', math.min(held_until - now, POLL.blocked) end
  if state.probe_at and now < state.probe_at then return 'outage', math.min(state.probe_at - now, POLL.blocked) end
  if start > now + horizon then
    local wait = start - now - horizon * 0.6 -- The process asks early, so that no slot is lost on the way.
    if state.tokens_at <= state.next_at then return 'requests', wait end
    return 'tokens', math.min(wait, POLL.tokens) -- Calls that end may give tokens back.
  end
  if second_is_full(start, tokens) then return 'tokens', SLICE end
  if giving_way then return 'fairness', POLL.fairness end
  if in_flight + 1 > most_in_flight then return 'concurrency', POLL.concurrency end
end

local function grant(start, tokens)
  local rate = current_rate()
  state.next_at = start + 1 / rate
  state.tokens_at = math.max(state.tokens_at, start - TOKEN_CREDIT) + tokens / token_rate
  state.paced = state.paced + 1 / rate
  state.ramp = math.min(state.ramp + RATE_GAIN, NO_LIMIT)
  if state.probe_at then
    state.probe_gap = math.min(state.probe_gap * PROBE_GAP_GROWTH, LONGEST_PROBE_GAP)
    state.probe_at = now + state.probe_gap
  end
  -- One call at a time finds out whether a spent quota has opened.
  if state.backoff > 0 then state.probing_until = now + math.max(state.backoff, POLL.blocked) end
  remember(start, 1, 0)
  spend(start, tokens)
  in_flight = in_flight + 1
  me.calls = me.calls + 1
  me.since = now
end

local delays = {}
local cause, again
for _, tokens in ipairs(ask.wanted) do
  local start = math.max(now, state.next_at, state.tokens_at)
  cause, again = obstacle(start, tokens)
  if cause then break end
  grant(start, tokens)
  table.insert(delays, start - now)
end
if cause == 'tokens' then state.short_of_tokens_at = now end
again = math.min(again or 0, POLL.any)
me.waits_until = cause and now + again + WAIT_GRACE or 0

forget_old_history()
redis.call('SET', KEYS[1], cmsgpack.pack(state), 'EX', math.ceil(math.max(STATE_LIFE, state.blocked_until - now)))
return cjson.encode({
  delays = delays,
  again = again,
  cause = cause,
  ceiling = state.ceiling,
  answered = state.answered,
  down = state.probe_at ~= nil,
  blocked = math.max(state.blocked_until - now, 0),
})
