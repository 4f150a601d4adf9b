extends RefCounted
# A client's side of a FootfallReplicator: it gives the authority's poses to the scene's creatures.

const _SUBSCRIBE_EVERY_S: float = 1
const _CHECKS_BEFORE_WARNING: int = 3  # A model may change here a little later than there.

var follower: FootfallNativeFollower = FootfallNativeFollower.new()

var _node: FootfallReplicator
var _session: int = randi()
var _stream: int = -1
var _until_subscribing_s: float
var _entries: Dictionary  # As node_table.gd describes them.
var _creatures: Dictionary[int, int]  # The instance ids of those that have been found.
var _mismatches: Dictionary[int, int]


func _init(node: FootfallReplicator) -> void:
	_node = node
	follower._open(node.delay)


func get_time() -> float:
	return follower._time()


func begin_stream(stream: int, entries: Dictionary) -> void:
	follower._reset()
	_stream = stream
	_entries = entries
	_creatures.clear()
	_mismatches.clear()


func change_nodes(changes: Dictionary) -> void:
	for id: int in changes:
		_creatures.erase(id)
		_mismatches.erase(id)
		if changes[id] == null:
			_entries.erase(id)
		else:
			_entries[id] = changes[id]


# A late packet of an earlier stream would tie the follower to that.
func receive(stream: int, packet: PackedByteArray) -> void:
	if stream != _stream:
		return
	var problem: String = follower._receive(packet)
	if problem:
		push_error("Footfall: %s: %s" % [_node.get_path(), problem])


func step(delta: float) -> void:
	var authority: int = _node.get_multiplayer_authority()
	if _node._can_reach(authority):
		_until_subscribing_s -= delta
		if _until_subscribing_s <= 0:
			_until_subscribing_s = _SUBSCRIBE_EVERY_S
			_node._subscribe.rpc_id(authority, _session)
			_check_rigs()
		var reply: PackedByteArray = follower._acknowledge()
		if reply:
			_node._acknowledge.rpc_id(authority, reply)
	follower._step(delta, self)


func _check_rigs() -> void:
	for id: int in _entries:
		var rig_id: int = _entries[id][1]
		var creature: FootfallModifier3D = _find_creature(id, rig_id)
		if creature == null or not creature._is_replica or creature.get_rig()._id == rig_id:
			continue
		_mismatches[id] = _mismatches.get(id, 0) + 1
		if _mismatches[id] == _CHECKS_BEFORE_WARNING:
			push_warning(
				"Footfall: %s is hidden, since its skeleton, meshes or spec" % creature.get_path()
				+ " differ from those that the authority has."
			)


func _find_node(id: int) -> Node:
	if not _entries.has(id) or not _node.is_inside_tree():
		return null
	return _node.get_node_or_null(_entries[id][0])


# The follower calls the rest.
func _find_creature(id: int, _rig_id: int) -> FootfallModifier3D:
	var known: FootfallModifier3D = instance_from_id(_creatures.get(id, 0))
	if known != null and known.is_inside_tree():
		return known
	var skeleton: Skeleton3D = _find_node(id) as Skeleton3D
	if skeleton != null:
		for child: Node in skeleton.get_children():
			if child is FootfallModifier3D:
				_creatures[id] = child.get_instance_id()
				return child
	return null


func _forget_creature(id: int) -> void:
	_creatures.erase(id)


func _find_gaze_target(id: int) -> Node3D:
	var creature: FootfallModifier3D = _find_creature(id, 0)
	return creature if creature != null else _find_node(id) as Node3D


func _find_collider(tag: int) -> Node3D:
	return _find_node(-tag) as Node3D
