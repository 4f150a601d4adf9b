@tool
class_name FootfallWorld
extends FootfallWorldBase
## Steps all the creatures of a [World3D] together, once a frame.
##
## It is made when it is first needed, so do not add one to a scene. Get it with [method of].

signal _stepped
signal _creature_admitted(creature: FootfallModifierBase)
signal _creature_dismissed(creature: FootfallModifierBase)

## The project setting that says how far back [method cast_ray] reaches, from 0 to 10 seconds.
const HISTORY_SETTING: String = "footfall/history_seconds"

const _Model: GDScript = preload("model.gd")
const _DEFAULT_HISTORY_S: float = 0.5
const _KEPT_RIGS: int = 64
const _LAST: int = 0x7fffffff

static var _worlds: Dictionary[int, FootfallWorld]

# A FootfallReplicator sets these three.
var _replicator: Node
var _follower: FootfallNativeFollower
var _has_viewers: bool

var _world_id: int
var _viewport_id: int
var _rigs: Dictionary[Array, FootfallRig]
var _own_bodies: Dictionary[FootfallModifierBase, Array]
var _own_bodies_changed: bool
var _ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()
var _sweep_query: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
var _sphere: SphereShape3D = SphereShape3D.new()


## The world of a node that is in the scene tree.
static func of(node: Node3D) -> FootfallWorld:
	var id: int = node.get_world_3d().get_instance_id()
	if not _worlds.has(id):
		var world: FootfallWorld = FootfallWorld.new()
		world._world_id = id
		world._open(ProjectSettings.get_setting(HISTORY_SETTING, _DEFAULT_HISTORY_S))
		_worlds[id] = world
		node.get_tree().root.add_child.call_deferred(world, false, INTERNAL_MODE_BACK)
	return _worlds[id]


## Casts a ray, or with a [param radius] a sphere, against the creatures as they were
## [param seconds_ago]. It tests capsules that are fitted to their skins, and sees no walls. A hit
## has the [code]creature[/code] (a [FootfallModifier3D], or null if it has been freed), the index
## of the [code]bone[/code], a [code]position[/code] and a [code]normal[/code]. A miss is empty.
func cast_ray(
	from: Vector3,
	to: Vector3,
	seconds_ago: float = 0,
	exclude: Array[FootfallModifier3D] = [],
	radius: float = 0
) -> Dictionary:
	return _cast(from, to, radius, seconds_ago, exclude)


## The seconds that it has stepped through. A client's shot was fired this less its
## [method FootfallReplicator.get_time] ago.
func get_time() -> float:
	return _time()


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# After whatever moves or animates a creature. Skeletons are updated later still.
	process_priority = _LAST
	process_physics_priority = _LAST
	_ray.hit_from_inside = true
	_sweep_query.shape = _sphere


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_worlds.erase(_world_id)


func _process(delta: float) -> void:
	var viewport: Viewport = instance_from_id(_viewport_id)
	var camera: Camera3D = viewport.get_camera_3d() if viewport else null
	var eye: Variant = null
	# What is far from this camera may be near to a peer's.
	if camera != null and not Engine.is_editor_hint() and not _has_viewers:
		eye = camera.global_position
	_step(delta, Engine.get_physics_interpolation_fraction(), eye)
	_stepped.emit()


# Where physics has a thread of its own, this is the only time at which it can be asked.
func _physics_process(_delta: float) -> void:
	var world: World3D = instance_from_id(_world_id)
	if world == null:
		if _world_id != 0:
			queue_free()
		return
	if _own_bodies_changed:
		_own_bodies_changed = false
		var bodies: Array[RID] = []
		for own: Array in _own_bodies.values():
			bodies.append_array(own)
		_ray.exclude = bodies
		_sweep_query.exclude = bodies
	_end_tick(world.direct_space_state, _ray)


func _find_rig(model: _Model, spec: String) -> FootfallRig:
	var key: Array = model.key() + [spec]
	if not _rigs.has(key):
		if _rigs.size() == _KEPT_RIGS:
			_rigs.erase(_rigs.keys()[0])
		_rigs[key] = FootfallRig._create(model, spec)
	return _rigs[key]


# No probe hits any creature's body, so that a crowd does not tread on its own capsules.
func _admit(creature: FootfallModifierBase, body: Node3D) -> void:
	var bodies: Array[RID] = []
	for node: Node in body.find_children("*", "PhysicsBody3D", true, false) + [body]:
		if node is PhysicsBody3D:
			bodies.append((node as PhysicsBody3D).get_rid())
	_own_bodies[creature] = bodies
	_own_bodies_changed = _own_bodies_changed or not bodies.is_empty()
	_viewport_id = creature.get_viewport().get_instance_id()
	_creature_admitted.emit(creature)


func _dismiss(creature: FootfallModifierBase) -> void:
	_own_bodies_changed = _own_bodies_changed or _own_bodies.get(creature, []) != []
	if _own_bodies.erase(creature):
		_creature_dismissed.emit(creature)


func _get_creatures() -> Array[FootfallModifierBase]:
	return _own_bodies.keys()


# Gives a hit as intersect_ray does, with no normal if the sphere starts inside something.
func _sweep(
	space: PhysicsDirectSpaceState3D, from: Vector3, motion: Vector3, radius: float, mask: int
) -> Dictionary:
	_sphere.radius = maxf(radius, 0.001)
	_sweep_query.collision_mask = mask
	_sweep_query.transform = Transform3D(Basis.IDENTITY, from)
	_sweep_query.motion = Vector3.ZERO
	var hit: Dictionary = space.get_rest_info(_sweep_query)
	if hit:
		return hit.merged({position = from, normal = Vector3.ZERO}, true)
	_sweep_query.motion = motion
	var touching: float = space.cast_motion(_sweep_query)[1]
	if touching == 1:
		return {}
	_sweep_query.transform = Transform3D(Basis.IDENTITY, from + touching * motion)
	_sweep_query.motion = Vector3.ZERO
	_sphere.radius *= 1.05  # A contact that only just touches is not reported.
	hit = space.get_rest_info(_sweep_query)
	return hit.merged({position = hit.point}) if hit else {}
