extends AnimatableBody3D
## Rises to the deck and sinks again.

const TRAVEL: float = 1.2
const PERIOD: float = 8

var _time: float

@onready var _bottom: float = position.y


func _physics_process(delta: float) -> void:
	_time += delta
	position.y = _bottom + TRAVEL * (1 - cos(TAU * _time / PERIOD)) / 2
