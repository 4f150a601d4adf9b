extends Path3D
## Creatures of each kind, which follow this path up the stairs and down the slope.

const KINDS: PackedStringArray = ["quadruped", "biped", "duck", "hexapod", "walker"]
const COUNT: int = 10
const SPEED: float = 1.0

@export var footprints: Footprints
@export var lift_stop: Node3D

var _walkers: Array[Character]
var _travelled: float


func _ready() -> void:
	for i: int in COUNT:
		_walkers.append(_spawn(KINDS[i % KINDS.size()], _place_of(i) + Vector3.UP * 0.1))
	_spawn("quadruped", lift_stop.global_position).rotation.y = 1


func _physics_process(delta: float) -> void:
	_travelled += SPEED * delta
	for i: int in COUNT:
		var way: Vector3 = (_place_of(i) - _walkers[i].position).slide(Vector3.UP)
		_walkers[i].wanted_velocity = (2 * way).limit_length(2 * SPEED)


func _place_of(walker: int) -> Vector3:
	var length: float = curve.get_baked_length()
	return curve.sample_baked(fmod(_travelled + length * walker / COUNT, length))


func _spawn(kind: String, place: Vector3) -> Character:
	var model: Node3D = (load("res://models/%s.glb" % kind) as PackedScene).instantiate()
	var legs: FootfallModifier3D = FootfallModifier3D.new()
	var spec_path: String = "res://models/%s.json" % kind
	if FileAccess.file_exists(spec_path):
		legs.spec = FootfallSpec.new()
		legs.spec.json = FileAccess.get_file_as_string(spec_path)
	legs.stepped.connect(footprints.add)
	model.find_child("Skeleton3D").add_child(legs)

	var character: Character = preload("res://character.tscn").instantiate()
	character.position = place
	character.add_child(model)
	add_child(character, true)  # With a name that is the same on every peer.
	return character
