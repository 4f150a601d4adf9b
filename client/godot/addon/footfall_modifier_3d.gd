@tool
@icon("icon.svg")
class_name FootfallModifier3D
extends FootfallModifierBase
## Makes its parent [Skeleton3D] walk wherever it is moved.
##
## It finds the legs from the skeleton and its meshes, and the ground with the scene's physics. It
## needs no animation, but while one plays on the skeleton, that is the pose whose feet it grounds.
## [br][br]It replaces the pose, so put any other modifiers after it.

## A foot has landed. [param leg] is an index into [member FootfallRig.legs]. [param collider] is
## null where the ground was only guessed.
signal stepped(leg: int, position: Vector3, normal: Vector3, collider: Object)
## The body has jumped, or lost its footing.
signal left_ground
## The body has come down, at [param speed] metres a second.
signal landed(position: Vector3, speed: float)
## It looks at something else: a [FootfallStimulus3D], another creature, its [member look_target],
## or null for nothing in particular.
signal gazed(target: Node3D, position: Vector3)
## On a client, its poses have begun or ceased to come. Its skeleton is hidden while they do not.
signal view_changed(in_view: bool)

enum BodyMode {
	PLACED,  ## Your scripts or Godot's physics move it, and the legs follow.
	STEERED,  ## Footfall moves its [member body], by [member desired_velocity] and shoves.
}
enum Gait {
	AUTO,  ## By its speed and size.
	WALK,  ## For two or four legs.
	RUN,  ## For two legs.
	TROT,  ## For four legs.
	GALLOP,  ## For four legs.
	WAVE,  ## For six legs or more.
	RIPPLE,  ## For six legs or more.
	TRIPOD,  ## For six legs or more.
}
enum Posture {
	STAND,  ## On its feet.
	CROUCH,  ## It can walk so.
	SIT,  ## On the ground.
	LIE,  ## With its head up, unless it is a person.
	SLEEP,  ## With its head on the ground.
	COLLAPSE,  ## It falls away from its last [method strike] or [method shove], and stays down.
}

const _Model: GDScript = preload("model.gd")

## Corrects what auto-rigging finds, and tunes the motion.
@export var spec: FootfallSpec:
	set(value):
		if spec != null:
			spec.changed.disconnect(_refresh_soon)
		spec = value
		if spec != null:
			spec.changed.connect(_refresh_soon)
		_refresh_soon()
@export_tool_button("Copy the Found Spec", "ActionCopy")
var _copy_spec_button: Callable = _copy_spec
## The head turns to this node. Without one, the creature chooses what to look at.
@export var look_target: Node3D:
	set(value):
		look_target = value
		_read_settings()
## The mouth goes to this node, as to eat or sniff. One that is out of reach is no error.
@export var mouth_target: Node3D:
	set(value):
		mouth_target = value
		_read_settings()
## Changes are eased. It gets up from sitting, lying or sleeping for as long as it moves. An
## animation that it follows hides the posture.
@export var posture: Posture = Posture.STAND:
	set(value):
		posture = value
		_read_settings()

@export_group("Style")
## One that does not suit the number of legs means the nearest that does.
@export var gait: Gait = Gait.AUTO:
	set(value):
		gait = value
		_read_settings()
## Multiplies the height of the hips. Try 0.7 to sneak.
@export_range(0.3, 1.2) var hip_height: float = 1.0:
	set(value):
		hip_height = clampf(value, 0.3, 1.2)
		_read_settings()
## Multiplies the length of a stride.
@export_range(0.3, 2) var stride: float = 1.0:
	set(value):
		stride = clampf(value, 0.3, 2)
		_read_settings()
## Multiplies the height of a step. Try 2 for snow.
@export_range(0, 4) var lift: float = 1.0:
	set(value):
		lift = clampf(value, 0, 4)
		_read_settings()
## Multiplies the body's bob. Try 3 to look heavy.
@export_range(0, 4) var bob: float = 1.0:
	set(value):
		bob = clampf(value, 0, 4)
		_read_settings()
## For each leg, from 0 to 1. Assign the whole array to change it.
@export var lameness: PackedFloat32Array:
	set(value):
		lameness = value
		_read_settings()

@export_group("Physics")
## The layers that the feet can stand on. They never stand on a creature's [member body].
@export_flags_3d_physics var collision_mask: int = 1:
	set(value):
		collision_mask = value
		_read_settings()
## Feels for the ground with spheres, which cost more than rays but do not fall into cracks.
@export var sphere_probes: bool = false:
	set(value):
		sphere_probes = value
		_read_settings()
## The ancestor that carries the creature. Feet ignore it, and the physics bodies under it. By
## default it is the nearest [CharacterBody3D] or [RigidBody3D], or else the model's top node. If
## that is a level, or holds a [StaticBody3D] outside the skeleton, it is the skeleton.
@export var body: Node3D:
	set(value):
		body = value
		_refresh_soon()
## What moves the creature.
@export var body_mode: BodyMode = BodyMode.PLACED:
	set(value):
		body_mode = value
		_refresh_soon()
## Its feet take hold of walls and ceilings. A placed creature tilts as its node does. A steered one
## follows any surface and tilts its [member body], and drops when this is turned off.
@export var clings: bool = false:
	set(value):
		clings = value
		_read_settings()

@export_group("Animation")
## While an [AnimationPlayer] or [AnimationTree] under the [member body] plays on the skeleton, its
## pose takes the gait's place.
@export var follow_animation: bool = true:
	set(value):
		follow_animation = value
		_refresh_soon()
## If it names any, only these bones and those under them follow the animation.
@export var animated_bones: PackedStringArray:
	set(value):
		animated_bones = value
		_send_base()

@export_group("Level of Detail")
## Farther from the camera, only the trunk and the legs move. Zero is no limit.
@export_range(0, 200, 0.1, "or_greater", "suffix:m") var full_detail_distance: float = 40.0:
	set(value):
		full_detail_distance = value
		_read_settings()
## Farther from the camera, the limbs rest, and steps are only signalled. Zero is no limit.
@export_range(0, 200, 0.1, "or_greater", "suffix:m") var legs_detail_distance: float = 0.0:
	set(value):
		legs_detail_distance = value
		_read_settings()

@export_group("Multiplayer")
## On a client of a [FootfallReplicator], the authority poses it and moves its [member body]. Turn
## this off there for a creature that the client animates itself.
@export var replicated: bool = true:
	set(value):
		replicated = value
		_refresh_soon()

@export_group("Editor Preview")
## Poses the creature in the editor, where it walks as you drag it.
@export var preview: bool = true:
	set(value):
		preview = value
		_refresh_soon()
## Makes it walk on the spot in the editor.
@export_range(0, 10, 0.01, "or_greater", "suffix:m/s") var preview_speed: float = 0.0:
	set(value):
		preview_speed = value
		_read_settings()

## Where a steered creature wants to go, in global space. While it [member clings], its tilt turns
## this too, so going on towards a wall is going up it.
var desired_velocity: Vector3
## Set this during a jump or a fall. A [CharacterBody3D] needs no help, and nor does a steered body.
var airborne: bool = false:
	set(value):
		airborne = value
		_read_settings()

# The native class reads these three, as it does the settings above.
var _steered: bool
var _smooths_ticks: bool
var _in_editor: bool = Engine.is_editor_hint()

var _model: _Model
var _rig: FootfallRig
var _world: FootfallWorld
var _body: Node3D
var _mixer: AnimationMixer
var _problem: String
var _refresh_is_queued: bool
var _is_spawned: bool
var _is_replica: bool
var _is_hidden: bool
var _moves_body: bool
var _has_server_rig: bool  # A FootfallRemoteWorld sets it.
var _controls: Dictionary[String, Array]
var _channels: Dictionary[String, float]
var _early_one_shots: Array[Callable]


## What was found in the skeleton, or null if it is not rigged, or if a server has its rig.
func get_rig() -> FootfallRig:
	return _rig if _rig != null and _rig.error.is_empty() else null


## Looks again at the skeleton, its meshes, and the bodies and animation mixers under the
## [member body]. It notices by itself when bones or the skeleton's children change.
func refresh() -> void:
	_refresh_is_queued = false
	if not is_inside_tree():
		return
	var skeleton: Skeleton3D = get_parent() as Skeleton3D
	if _has_server_rig:
		_start_with_server_rig(skeleton)
		return
	var last_rig: FootfallRig = _rig
	var last_body: Node3D = _body
	_rig = null
	if skeleton != null and skeleton.get_bone_count() > 0:
		_world = FootfallWorld.of(self)
		_model = _Model.new(skeleton)
		_rig = _world._find_rig(_model, spec.json if spec else "")
		var is_named: bool = is_instance_valid(body) and body.is_ancestor_of(self)
		_body = body if is_named else _model.find_body()
	if get_rig() == null or (_in_editor and not preview):
		_stop()
	else:
		_start(_rig != last_rig or _body != last_body or not (_is_spawned or _is_replica))
	if _rig != null and _rig != last_rig:
		_report(_rig.error)
	update_configuration_warnings()
	update_gizmos()


## False on a client while no poses come for it, as when it is outside the client's interest.
func is_in_view() -> bool:
	return not _is_hidden


## Tells the creature that it has been put somewhere else, so that it takes no steps to get there.
## [method Node.reset_physics_interpolation] does the same.
func teleport() -> void:
	_teleport()


## Holds one of the rig's [member FootfallRig.controls], such as [code]"L_wrist_ik"[/code], until it
## is released. [param target] is a [Vector3] for a place, a [Quaternion] for a turn from the rest
## pose, or a [Transform3D] for both. It is in global space or, if [param global] is false, rides
## with the creature, which faces +Z.
func hold_control(control: String, target: Variant, weight: float = 1, global: bool = true) -> void:
	if typeof(target) not in [TYPE_VECTOR3, TYPE_QUATERNION, TYPE_TRANSFORM3D]:
		push_error("Footfall: a control's target is a Vector3, a Quaternion or a Transform3D.")
	elif get_rig() != null and control not in _rig.controls:
		push_error("Footfall: no control '%s'. There are: %s" % [control, ", ".join(_rig.controls)])
	else:
		_controls[control] = [target, clampf(weight, 0, 1), global]
		_set_control(control, target, clampf(weight, 0, 1), global)


## Eases a control back to the creature.
func release_control(control: String) -> void:
	if _controls.erase(control):
		_set_control(control, null, 0, false)


## Sets one of the rig's [member FootfallRig.channels], until it is released.
func set_channel(channel: String, value: float) -> void:
	if get_rig() != null and channel not in _rig.channels:
		push_error("Footfall: no channel '%s'. There are: %s" % [channel, ", ".join(_rig.channels)])
	else:
		_channels[channel] = value
		_set_channel(channel, value)


## Gives a channel its default again.
func release_channel(channel: String) -> void:
	if _channels.erase(channel):
		_set_channel(channel, null)


## Pushes it, and it tips and steps to catch itself. One that is not steered comes back to its node.
## [param impulse] is in newton seconds, and both are in global space.
func shove(impulse: Vector3, torque_impulse: Vector3 = Vector3.ZERO) -> void:
	_send_one_shot(_shove.bind(impulse, torque_impulse))


## Shoves it at a bone, such as that of a [method FootfallWorld.cast_ray] hit, where it flinches.
func strike(bone: int, impulse: Vector3) -> void:
	var skeleton: Skeleton3D = get_skeleton()
	if skeleton == null or bone < 0 or bone >= skeleton.get_bone_count():
		push_error("Footfall: its skeleton has no bone %d to strike." % bone)
	else:
		_send_one_shot(_strike.bind(skeleton.get_bone_name(bone), impulse))


## Leaps to [param landing], a point on the ground in global space. The times are in seconds from
## now, and a negative one is chosen to suit its size. A steered creature works out its arc. For a
## placed one, give both times, and move it along your own arc between them.
func leap(landing: Vector3, takes_off_in: float = -1, lands_in: float = -1) -> void:
	_send_one_shot(_leap.bind(landing, takes_off_in, lands_in))


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_POST_ENTER_TREE:
			for change: Signal in _skeleton_changes():
				change.connect(_refresh_soon)
			refresh()
		NOTIFICATION_TRANSFORM_CHANGED:  # The editor sends this of itself.
			update_configuration_warnings()
		NOTIFICATION_EXIT_TREE:
			for change: Signal in _skeleton_changes():
				if change.is_connected(_refresh_soon):
					change.disconnect(_refresh_soon)
			_stop()
			_rig = null
			_body = null
		NOTIFICATION_DISABLED:
			_stop()
		NOTIFICATION_ENABLED:
			_refresh_soon()
		NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
			_teleport()


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not Skeleton3D:
		return []  # SkeletonModifier3D says so itself.
	if _rig == null:
		return ["The skeleton has no bones."]
	var warnings: PackedStringArray = _rig.doubts.duplicate()
	if _problem:
		warnings.append(_problem)
	if get_rig() == null:
		return warnings
	if is_instance_valid(body) and not body.is_ancestor_of(self):
		warnings.append("The body is not an ancestor of this node, so it is not used.")
	var placed: Basis = _model.skeleton.global_basis * _rig.root_to_skeleton.basis
	var sizes: Vector3 = placed.get_scale()
	if sizes.x <= 0 or not (sizes / sizes.x).is_equal_approx(Vector3.ONE):
		warnings.append("The model is mirrored or scaled unevenly, so its feet may slide.")
	return warnings


func _skeleton_changes() -> Array[Signal]:
	var skeleton: Skeleton3D = get_parent() as Skeleton3D
	if skeleton == null:
		return []
	return [skeleton.bone_list_changed, skeleton.rest_updated, skeleton.child_order_changed]


func _refresh_soon() -> void:
	if is_inside_tree() and not _refresh_is_queued:
		_refresh_is_queued = true
		refresh.call_deferred()


func _start(anew: bool) -> void:
	if replicated and _world._follower != null:
		_world._admit(self, _body)
		_world._follower._add_rig(_rig)
		if anew or not _is_replica:
			_start_replica(_rig.root_to_skeleton.affine_inverse())
	else:
		_start_simulating(anew or _is_replica)


func _start_with_server_rig(skeleton: Skeleton3D) -> void:
	if skeleton == null or _is_replica:
		return
	_model = _Model.new(skeleton)
	_body = body
	_start_replica(_body.global_transform.affine_inverse() * skeleton.global_transform)


func _start_replica(skeleton_to_root: Transform3D) -> void:
	_follow(null)
	_is_spawned = false
	_is_replica = true
	_set_moves_body(true)
	_follow_packets(_rig, _model.skeleton, skeleton_to_root)
	_set_in_view(false)


func _start_simulating(anew: bool) -> void:
	var was_steered: bool = _steered
	_steered = body_mode == BodyMode.STEERED and not _in_editor
	_is_replica = false
	_set_moves_body(_steered)
	# Smoothed, it would shake in front of a camera that its body carries.
	_smooths_ticks = _body.find_children("*", "Camera3D", true, false).is_empty()
	_world._admit(self, _body)
	if anew or _steered != was_steered:
		_is_spawned = false
		_join(_world, _rig, _model.skeleton, _body)
	else:
		_read_settings()
		_send_early_one_shots()
	var scope: Node = _body if _body != _model.skeleton or _body.owner == null else _body.owner
	for mixer: AnimationMixer in scope.find_children("*", "AnimationMixer", true, false):
		if not mixer.mixer_applied.is_connected(_on_mixer_applied):
			mixer.mixer_applied.connect(_on_mixer_applied.bind(mixer))
	_set_in_view(true)


func _stop() -> void:
	_follow(null)
	_leave()
	_is_spawned = false
	_is_replica = false
	if is_instance_valid(_world):
		_world._dismiss(self)
	if _is_hidden:
		_is_hidden = false
		(get_parent() as Skeleton3D).visible = true


func _set_moves_body(moves: bool) -> void:
	if moves:  # It is moved in each frame, and not in physics ticks.
		_body.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	elif _moves_body:
		_body.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_INHERIT
	_moves_body = moves


func _report(problem: String) -> void:
	_problem = "It cannot be animated: %s" % problem if problem else ""
	if _problem and not _in_editor:
		push_warning("Footfall: %s: %s" % [get_path(), _problem])
	update_configuration_warnings()


func _copy_spec() -> void:
	if get_rig() != null:
		DisplayServer.clipboard_set(_rig.spec_json)


func _on_mixer_applied(mixer: AnimationMixer) -> void:
	if _mixer != null or not follow_animation or not _is_spawned:
		return
	if _model.is_animated_by(mixer):
		_follow(mixer)
	elif mixer is not AnimationPlayer:  # A player's next clip may move the bones.
		mixer.mixer_applied.disconnect(_on_mixer_applied)


func _follow(mixer: AnimationMixer) -> void:
	var each_frame: Signal = (Engine.get_main_loop() as SceneTree).process_frame
	if mixer != null:
		each_frame.connect(_check_mixer)
	elif each_frame.is_connected(_check_mixer):
		each_frame.disconnect(_check_mixer)
	_mixer = mixer
	_send_base()


func _check_mixer() -> void:
	if not follow_animation or not is_instance_valid(_mixer) or not _mixer.active:
		_follow(null)
	elif _mixer is AnimationPlayer:
		if not (_mixer as AnimationPlayer).is_playing() or not _model.is_animated_by(_mixer):
			_follow(null)


func _send_base() -> void:
	_set_base(_mixer != null, animated_bones)


func _send_one_shot(send: Callable) -> void:
	if _is_spawned and not _refresh_is_queued:
		send.call()
	elif is_inside_tree() and get_rig() != null and not _is_replica:
		_early_one_shots.append(send)


func _send_early_one_shots() -> void:
	for send: Callable in _early_one_shots:
		send.call()
	_early_one_shots.clear()


# The native class calls the rest.
func _on_spawned() -> void:
	_is_spawned = true
	if _problem:
		_report("")
	if _mixer != null:
		_send_base()
	for control: String in _controls:
		if control in _rig.controls:
			_set_control.callv([control] + _controls[control])
	for channel: String in _channels:
		if channel in _rig.channels:
			_set_channel(channel, _channels[channel])
	_send_early_one_shots()


func _on_refused(reason: String, of_spawn: bool) -> void:
	if of_spawn:
		_report(reason)
	else:
		push_error("Footfall: %s: %s" % [get_path(), reason])


func _set_in_view(in_view: bool) -> void:
	if _is_hidden == in_view:
		_is_hidden = not in_view
		_model.skeleton.visible = in_view
		view_changed.emit(in_view)


func _move_body(skeleton_transform: Transform3D) -> void:
	var to_skeleton: Transform3D = _model.skeleton.global_transform.affine_inverse()
	_body.global_transform = skeleton_transform * (to_skeleton * _body.global_transform)
