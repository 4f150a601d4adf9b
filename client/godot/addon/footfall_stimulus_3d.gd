@icon("icon.svg")
class_name FootfallStimulus3D
extends Node3D
## Something for creatures to look at.
##
## Each [FootfallModifier3D] chooses by itself among the stimuli and creatures in its view, and
## tells of that with [signal FootfallModifier3D.gazed]. Walls hide nothing, so hide this node while
## it should not be seen. A world takes up to 4,096.

## Living things draw far more attention.
@export var living: bool = false


func _process(_delta: float) -> void:
	if is_visible_in_tree():
		FootfallWorld.of(self)._add_stimulus(self, global_position, living)
