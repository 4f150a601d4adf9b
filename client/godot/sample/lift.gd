extends AnimatableBody3D
## Rises to the deck and sinks again.

const TRAVEL: float = 1.2
const PERIOD: float = 8

var time: float  # The host keeps its guests in step.

@onready var _bottom: float = position.y


func _physics_process(delta: float) -> void:
	time += delta
	position.y = _bottom + TRAVEL * (1 - cos(TAU * time / PERIOD)) / 2
