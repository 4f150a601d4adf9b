-- All that changes a fleet's Redis. Redis runs a script as one atomic step.
-- ARGV is the operation, the id of the node that asks, and the operation's own arguments.
-- A world is named "tenant/world", and a record "tenant/world/kind/number".

local FLEET,    -- hash: the format, the last epoch, and the times below
  NODES,        -- sorted set: node, by the end of its lease
  OWNERS,       -- hash: world -> "node epoch serial"; NOBODY has a released or unloaded world
  HOLDINGS,     -- sorted by name: "node world epoch"
  RELEASED,     -- sorted set: world, by when it was handed over
  SUMMARIES,    -- sorted by name: "world WorldInfo"
  RECORDS,      -- hash: record -> bytes
  INDEX,        -- sorted by name: record
  USED,         -- sorted set: the record of a rig or a clip, by the fleet's age at its last use
  LAPSED        -- sorted set: a node or a "world epoch" whose lease has ended, by the fleet's age then
  = unpack(KEYS)

local FORMAT = 1
local NOBODY = '-'
local CALLERS_FIRST_MS = 50 -- A caller reaches the node that its balancer prefers, which saves a hop.
local MOST_ORPHANS = 16
local LAPSED_FOR_MS = 30 * 24 * 3600 * 1000

local node = ARGV[2]
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local taken = 2
local function argument()
  taken = taken + 1
  return ARGV[taken]
end

local function fleet(field) return tonumber(redis.call('HGET', FLEET, field)) or 0 end

-- A full Redis refuses a script whose first write could take memory, and lets any other run on.
local function need_room() redis.call('HSETNX', FLEET, 'format', FORMAT) end
local function go_on_if_full() redis.call('ZREM', NODES, NOBODY) end

local function starting_with(set, prefix, most)
  return redis.call('ZRANGEBYLEX', set, '[' .. prefix, '(' .. prefix .. '\255', 'LIMIT', 0, most or -1)
end

local function alive(who) return (tonumber(redis.call('ZSCORE', NODES, who)) or 0) > now end

-- When no node has been heard for a while, it was Redis that was away. Each node then gets the
-- time of one lease to come back for its worlds, which it still has in memory.
local function just_back() return now > fleet('quiet_from') or now < fleet('grace_until') end

local function owner_of(world)
  return string.match(redis.call('HGET', OWNERS, world) or '', '(%S+) (%d+) (%d+)')
end

local function disown(world)
  local owner, epoch = owner_of(world)
  if owner then redis.call('ZREM', HOLDINGS, owner .. ' ' .. world .. ' ' .. epoch) end
  redis.call('ZREM', RELEASED, world)
end

local function own(world, epoch)
  disown(world)
  redis.call('HSET', FLEET, 'epoch', math.max(fleet('epoch'), epoch))
  redis.call('HSET', OWNERS, world, node .. ' ' .. epoch .. ' 0')
  redis.call('ZADD', HOLDINGS, 0, node .. ' ' .. world .. ' ' .. epoch)
end

-- This tells a node that was away from one whose writes Redis has lost.
local function note_lapsed(name)
  redis.call('ZREMRANGEBYSCORE', LAPSED, '-inf', fleet('age') - LAPSED_FOR_MS)
  redis.call('ZADD', LAPSED, fleet('age'), name)
end

local function remove_record(record)
  redis.call('HDEL', RECORDS, record)
  redis.call('ZREM', INDEX, record)
  redis.call('ZREM', USED, record)
end

local function remove_summary(world)
  redis.call('ZREMRANGEBYLEX', SUMMARIES, '[' .. world .. ' ', '(' .. world .. '!')
end

local function fenced(world)
  return redis.error_reply('FENCED the lease of ' .. world .. ' has passed to another node')
end

local operations = {}

-- Takes the length of a lease, and the end of the node's last. Gives the number of live nodes, the
-- lease's new end, 1 if Redis has lost the last, and then the node's holdings.
function operations.renew()
  local lease_ms, last_end = tonumber(argument()), tonumber(argument())
  local lapsed = redis.call('ZREM', LAPSED, node) == 1
  local forgotten = not lapsed and (tonumber(redis.call('ZSCORE', NODES, node)) or 0) < last_end
  if forgotten then
    redis.call('HSETNX', FLEET, 'format', FORMAT)
    redis.call('HSET', FLEET, 'refill_until', now + lease_ms)
  end
  redis.call('ZADD', NODES, now + lease_ms, node)
  if now > fleet('quiet_from') then
    redis.call('HSET', FLEET, 'grace_until', now + lease_ms)
  else -- The fleet does not age while it is down.
    redis.call('HINCRBY', FLEET, 'age', math.max(now - fleet('heard'), 0))
  end
  redis.call('HSET', FLEET, 'heard', now, 'quiet_from', now + lease_ms / 2)
  local live = redis.call('ZCOUNT', NODES, '(' .. now, '+inf')
  return { live, now + lease_ms, forgotten and 1 or 0, starting_with(HOLDINGS, node .. ' ') }
end

-- Ends the node's lease, so that what it still holds can be taken at once.
function operations.leave()
  go_on_if_full()
  redis.call('ZADD', NODES, 'XX', 0, node)
  return {}
end

-- Says who has a world. With 'take', one whose owner has gone becomes the node's. With 'load' so
-- does one that was unloaded, and with 'found' one that does not exist. A node that has the world in
-- memory gives its epoch, and gets the world back if Redis has lost that.
function operations.seek()
  local world, want, held = argument(), argument(), argument()
  local owner, epoch = owner_of(world)
  if tonumber(held) > (tonumber(epoch) or 0) and not redis.call('ZSCORE', LAPSED, world .. ' ' .. held) then
    go_on_if_full()
    own(world, held)
    return { 'forgotten', held }
  end
  if owner == node then return { 'held', epoch } end
  if owner and alive(owner) then return { 'elsewhere', owner } end
  if not alive(node) or now < fleet('refill_until') then return { 'wait', '' } end
  if not owner and want ~= 'found' then return { 'none', '' } end
  local orphaned = owner and owner ~= NOBODY
  if want == 'look' or (orphaned and just_back()) then return { 'wait', '' } end
  if owner == NOBODY and want == 'take' and not redis.call('ZSCORE', RELEASED, world) then
    return { 'unloaded', '' }
  end

  if owner then go_on_if_full() else need_room() end
  if orphaned then note_lapsed(world .. ' ' .. epoch) end
  epoch = math.max(fleet('epoch') + 1, now) -- The clock keeps epochs apart if Redis loses writes.
  own(world, epoch)
  return { orphaned and 'orphaned' or owner and 'released' or 'founded', epoch }
end

-- Gives some worlds that have no live owner.
function operations.orphans()
  local worlds = redis.call('ZRANGEBYSCORE', RELEASED, 0, now - CALLERS_FIRST_MS, 'LIMIT', 0, MOST_ORPHANS)
  if just_back() then return worlds end
  for _, lost in ipairs(redis.call('ZRANGEBYSCORE', NODES, 0, now)) do
    local holdings = starting_with(HOLDINGS, lost .. ' ', MOST_ORPHANS)
    if #holdings == 0 then
      redis.call('ZREM', NODES, lost)
      note_lapsed(lost)
    end
    for _, holding in ipairs(holdings) do table.insert(worlds, string.match(holding, ' (%S+) ')) end
  end
  return worlds
end

-- Removes a world with its lease, unless that has passed to another node.
function operations.finish()
  local world, epoch = argument(), argument()
  local owner, its_epoch = owner_of(world)
  if owner and its_epoch ~= epoch then return fenced(world) end
  disown(world)
  redis.call('HDEL', OWNERS, world)
  remove_summary(world)
  for _, record in ipairs(starting_with(INDEX, world .. '/')) do remove_record(record) end
  return {}
end

-- Takes a serial number, 1 if the change needs room, and three lists that each start with their
-- length: fences, removals and puts. The number keeps a write that timed out from arriving after a
-- later one.
function operations.write()
  local serial, fences = argument(), {}
  if argument() == '1' then need_room() else go_on_if_full() end
  for i = 1, tonumber(argument()) do
    local fence = { world = argument(), epoch = argument(), summary = argument(), lease = argument() }
    local owner, epoch, last_serial = owner_of(fence.world)
    if owner == NOBODY or epoch ~= fence.epoch or tonumber(serial) <= tonumber(last_serial) then
      return fenced(fence.world)
    end
    fence.owner, fences[i] = owner, fence
  end

  for _ = 1, tonumber(argument()) do remove_record(argument()) end
  for _ = 1, tonumber(argument()) do
    local record = argument()
    redis.call('HSET', RECORDS, record, argument())
    redis.call('ZADD', INDEX, 0, record)
    if string.find(record, '//') then redis.call('ZADD', USED, fleet('age'), record) end
  end
  for _, fence in ipairs(fences) do
    local world = fence.world
    remove_summary(world)
    redis.call('ZADD', SUMMARIES, 0, world .. ' ' .. fence.summary)
    if fence.lease ~= 'kept' then
      disown(world)
      note_lapsed(world .. ' ' .. fence.epoch)
      fence.owner = NOBODY
    end
    if fence.lease == 'handed over' then redis.call('ZADD', RELEASED, now, world) end
    redis.call('HSET', OWNERS, world, fence.owner .. ' ' .. fence.epoch .. ' ' .. serial)
  end
  return {}
end

function operations.room()
  need_room()
  return {}
end

function operations.records() return starting_with(INDEX, argument()) end

function operations.summaries() return starting_with(SUMMARIES, argument()) end

-- Marks the given rigs and clips as in use, and removes those that no node has marked for so long.
function operations.tidy()
  local age, idle_ms = fleet('age'), tonumber(argument())
  go_on_if_full()
  for record in argument do redis.call('ZADD', USED, 'XX', age, record) end
  for _, record in ipairs(redis.call('ZRANGEBYSCORE', USED, '-inf', age - idle_ms)) do
    remove_record(record)
  end
  return {}
end

return operations[ARGV[1]]()
