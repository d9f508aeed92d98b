-- The fleet's limiter for one provider account and model. Each worker process calls it with what has happened since
-- its last call and with the calls that it would like to make. docs/limits.md describes the behaviour.
--
-- KEYS[1]: the state, as MessagePack. All of it may be lost at any time.
-- ARGV[1]: the request, as JSON (see Gate._request).
-- Returns JSON: a delay for each call that is granted, when to ask again, and what the others wait for.

local REQUEST_SHARE, TOKEN_SHARE = 0.975, 0.985 -- of a known quota; the rest absorbs jitter
local WARY_TOKEN_SHARE = 0.95 -- for a minute after a 429: the provider may count each second strictly
local LEARNED_SHARE = 0.95 -- of a ceiling that 429s revealed
local HORIZON = 0.08 -- how far ahead a call may be granted
local FIRST_RATE, RATE_GAIN = 50, 7 -- with no limit known, a busy fleet doubles its rate every 0.1 s
local PERMIT_LIFE = 3 -- processes renew every second
local OUTAGE_AFTER = 5 -- different calls failing with no success between them
local SPENT_AFTER, DRY_SECONDS = 8, 5
local SLICE = 0.01 -- seconds, in the record of tokens spent
local NO_LIMIT = 1e6

local ask = cjson.decode(ARGV[1])
local report = ask.report
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local packed = redis.call('GET', KEYS[1])
local s = packed and cmsgpack.unpack(packed) or {
  at = now, holders = {}, history = {}, spent = {}, ramp = FIRST_RATE, next_at = 0, tokens_at = 0, blocked_until = 0, backoff = 0,
  done = 0, busy = 0, failures = 0, cuts = 0, cut_at = 0, futile = 0, noise_until = 0, refusals = 0, accepted = 0,
  ceiling = ask.ceiling, paced = 0, hold = 0, -- a process remembers the ceiling that Redis forgot
}

local function clamp(value, low, high) return math.max(low, math.min(high, value)) end

-- The rate ------------------------------------------------------------------------------------------------------------

local function known_rate() return math.min(ask.rate or NO_LIMIT, s.stated_requests or NO_LIMIT) * REQUEST_SHARE end

-- Under a learned ceiling the rate creeps up to it for `hold` seconds of use, then probes beyond it, ever faster.
local function current_rate()
  if not s.ceiling then return ask.rate and known_rate() or math.min(known_rate(), s.ramp) end
  if s.paced < s.hold then
    return math.min(known_rate(), s.ceiling * (LEARNED_SHARE + (1 - LEARNED_SHARE) * s.paced / s.hold))
  end
  local beyond = math.min((s.paced - s.hold) / math.max(0.5, 2 / s.ceiling), 20)
  return math.min(known_rate(), s.ceiling * (0.98 + 0.02 * math.exp(beyond)))
end

local function span() return math.max(1, 5 / (s.ceiling or FIRST_RATE)) end

local function remember(at, sent, refused)
  local last = s.history[#s.history]
  if last and at - last[1] < span() / 40 then
    last[2], last[3] = last[2] + sent, last[3] + refused
  else
    s.history[#s.history + 1] = { at, sent, refused }
  end
end

local function recent()
  while s.history[1] and s.history[1][1] < now - span() do table.remove(s.history, 1) end
  local sent, refused = 0, 0
  for _, slice in ipairs(s.history) do
    if slice[1] <= now then sent = sent + slice[2] end
    refused = refused + slice[3]
  end
  return math.max(sent - refused, 0), refused / math.max(sent, refused, 1), refused
end

-- Some providers refuse a share of calls at any rate. Where 429s keep coming below the ceiling, try ignoring them. If
-- their share then climbs with the rate, they were a limit after all.
local function is_noise(loss, refused)
  local heavy = loss > 0.4 and refused >= 6
  if now < s.noise_until then
    if heavy then s.noise_until, s.futile = 0, -5 end
    return not heavy
  end
  if s.ceiling and now - s.cut_at > span() then
    s.futile = s.paced < s.hold and not heavy and s.futile + 1 or math.max(s.futile - 0.5, math.min(s.futile, 0))
    if s.futile >= 3 then
      s.noise_until, s.futile, s.ceiling, s.ramp = now + 60, 0, nil, s.ceiling
      return true
    end
  end
  return false
end

-- While a provider refuses calls, the rate at which it accepts them is its limit.
local function learn_from_429s()
  remember(now, 0, report.throttled)
  local accepted, loss, refused = recent()
  -- Near a token limit, a few long replies together cause the odd 429. The rate of requests is not to blame.
  local near_token_limit = now - (s.short_of_tokens_at or 0) < 1 and loss < 0.2 and not report.retry_after
  if near_token_limit or is_noise(loss, refused) then return end
  local rate, window = current_rate(), span()
  -- A run of 429s with no success between them says that the quota is spent, and nothing about its rate.
  s.refusals = s.refusals + report.throttled
  local spent = (accepted == 0 and s.refusals > 1) or s.refusals >= SPENT_AFTER
  -- Just after a start or a pause the window is not full, and one stray 429 must not be read as a low limit.
  local is_young = now - s.history[1][1] < 0.7 * window and s.refusals < 3 and accepted < 25
  local measured = math.max(accepted / window, is_young and 0.8 * rate or 0)
  if not s.ceiling or not spent then
    if now - s.cut_at > window then
      s.cut_at, s.cuts = now, s.cuts + 1
      s.lowest = s.ceiling and math.min(rate, s.ceiling) / 2 or math.min(rate, 4)
      s.ceiling = rate
    end
    s.ceiling = math.max(math.min(s.ceiling or rate, measured), s.lowest or 1, 0.01)
  end
  local pause = report.retry_after
  if not pause and spent and now >= s.blocked_until then
    s.backoff = clamp(s.backoff * 2, 0.125, 8)
    pause = s.backoff
  end
  if spent then s.dry_since = s.dry_since or now end
  s.blocked_until = math.max(s.blocked_until, now + (pause or 0))
  -- Probing costs a rejection and a pause, so it is rare where those are dear. One stray 429 proves no ceiling.
  local proven = accepted >= 10 or s.cuts > 1
  s.paced, s.hold = 0, proven and math.max(1.5, 20 / s.ceiling, math.min(15 * (report.retry_after or 0), 60)) or 0
  s.next_at = math.min(s.next_at, now + HORIZON) + 1 / s.ceiling
end

-- After a long dry spell, calls are accepted again. One such spell may be an accident. A second shows a quota that is
-- counted over a long period, such as a minute, and its rate is what was accepted from one opening to the next.
local function learn_from_dry_spell()
  local period = s.opened_at and now - s.opened_at
  s.paced, s.hold = 0, 0
  if period and period < 200 and s.accepted > 0 then
    s.ceiling, s.hold = s.accepted / period, 2 * period
  elseif ask.rate then
    s.ceiling = nil
  end
  s.opened_at, s.accepted = now, 0
end

-- Calls in flight -----------------------------------------------------------------------------------------------------

local in_flight = 0
for name, holder in pairs(s.holders) do
  if holder.expires < now then s.holders[name] = nil else in_flight = in_flight + holder.calls end
end

-- A server may queue instead of refusing. Allow no more in flight than it has shown it can finish in good time.
local good_time = ask.timeout / 3
if in_flight > 0 then
  local kept = math.exp((s.at - now) / good_time)
  s.done, s.busy = s.done * kept, s.busy * kept + good_time * (1 - kept)
end
s.done, s.at = s.done + report.ok, now
if report.timeouts > 0 then s.timed_out_at = now end
local least = now - (s.timed_out_at or 0) < ask.timeout * 3 and 2 or clamp(ask.timeout / 20, 4, 32)
local window = math.min(ask.concurrency or NO_LIMIT, math.max(least, s.done / math.max(s.busy, 0.001) * good_time))

local me = s.holders[ask.holder] or { calls = 0, waits_until = 0 }
s.holders[ask.holder] = me
in_flight = in_flight - me.calls + ask.in_flight
if me.waits_until < now then me.since = now end
me.calls, me.priority, me.expires = ask.in_flight, ask.priority, now + PERMIT_LIFE

-- More urgent calls go first, wherever they wait, and no process is passed over for long.
local function must_give_way()
  for _, other in pairs(s.holders) do
    if other ~= me and other.waits_until >= now then
      local starved = other.priority == me.priority and other.since < math.min(me.since, now - 0.5)
      if starved or other.priority > me.priority then return true end
    end
  end
  return false
end

-- What happened -------------------------------------------------------------------------------------------------------

s.stated_requests = report.stated_requests or s.stated_requests
s.stated_tokens = report.stated_tokens or s.stated_tokens
if report.throttled > 0 then s.wary_until = now + 60 end
local token_share = now < (s.wary_until or 0) and WARY_TOKEN_SHARE or TOKEN_SHARE
local token_rate = math.min(ask.token_rate or math.huge, s.stated_tokens or math.huge) * token_share
s.tokens_at = s.tokens_at + report.extra_tokens / token_rate

-- Pacing holds the average. A provider that counts the last second also needs each second's total held.
local function spend(at, tokens)
  if token_rate == math.huge then return end
  local slice = math.floor(at / SLICE)
  s.spent[slice] = (s.spent[slice] or 0) + tokens
end

local function second_is_full(start, tokens)
  local total = 0
  for slice, amount in pairs(s.spent) do
    if slice * SLICE < now - 1 - SLICE then s.spent[slice] = nil end
    if slice >= math.floor((start - 1) / SLICE) then total = total + amount end
  end
  return total > 0 and total + tokens > token_rate and tokens < token_rate / 10 -- few large calls never fill it evenly
end

spend(now - report.call_seconds, report.extra_tokens)

if report.ok + report.throttled > 0 then
  if s.probe_gap and s.probe_gap > 1 then s.ramp = FIRST_RATE end
  s.failures, s.probe_at, s.probe_gap, s.answered = 0, nil, nil, true
  if report.ok > 0 then
    if s.dry_since and now - s.dry_since > DRY_SECONDS then learn_from_dry_spell() end
    s.backoff, s.refusals, s.dry_since, s.probing_until, s.accepted = 0, 0, nil, nil, s.accepted + report.ok
  end
else
  s.failures = s.failures + report.failed
  if s.failures >= OUTAGE_AFTER and not s.probe_at then s.probe_at, s.probe_gap = now + 0.2, 0.2 end
end
if report.throttled > 0 then learn_from_429s() end

-- What may happen now -------------------------------------------------------------------------------------------------

local delays, again, cause = {}, 0, nil
-- While the limit is unknown, each call that is granted ahead may be one more 429.
local horizon = (s.ceiling or ask.rate or ask.token_rate or s.stated_requests) and HORIZON or HORIZON / 8
local giving_way = #ask.wanted > 0 and must_give_way()
for _, tokens in ipairs(ask.wanted) do
  local start = math.max(now, s.next_at, s.tokens_at)
  local held_until = math.max(s.blocked_until, s.backoff > 0 and s.probing_until or 0)
  if now < held_until then
    cause, again = 'throttled', math.min(held_until - now, 0.25)
  elseif s.probe_at and now < s.probe_at then
    cause, again = 'outage', math.min(s.probe_at - now, 0.25)
  elseif start > now + horizon then
    cause, again = s.tokens_at > s.next_at and 'tokens' or 'requests', start - now - horizon * 0.6
    if cause == 'tokens' then again, s.short_of_tokens_at = math.min(again, 0.1), now end -- some may come back
  elseif second_is_full(start, tokens) then
    cause, again, s.short_of_tokens_at = 'tokens', SLICE, now
  elseif giving_way or in_flight + 1 > window then
    cause, again = giving_way and 'fairness' or 'concurrency', giving_way and 0.02 or 0.05
  end
  if cause then break end

  local rate = current_rate()
  s.next_at = start + 1 / rate
  s.tokens_at = math.max(s.tokens_at, start - 0.1) + tokens / token_rate
  s.paced, s.ramp = s.paced + 1 / rate, math.min(s.ramp + RATE_GAIN, NO_LIMIT)
  if s.probe_at then
    s.probe_gap = math.min(s.probe_gap * 1.6, 10)
    s.probe_at = now + s.probe_gap
  end
  if s.backoff > 0 then s.probing_until = now + math.max(s.backoff, 0.25) end -- one call at a time finds out
  remember(start, 1, 0)
  spend(start, tokens)
  in_flight, me.calls, me.since = in_flight + 1, me.calls + 1, now
  delays[#delays + 1] = start - now
end

recent()
again = math.min(again, 1)
me.waits_until = cause and now + again + 0.2 or 0
redis.call('SET', KEYS[1], cmsgpack.pack(s), 'EX', math.ceil(math.max(600, s.blocked_until - now)))
return cjson.encode({
  delays = delays, again = again, cause = cause, ceiling = s.ceiling, answered = s.answered,
  down = s.probe_at ~= nil, blocked = math.max(s.blocked_until - now, 0),
})
