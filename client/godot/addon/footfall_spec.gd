@tool
@icon("icon.svg")
class_name FootfallSpec
extends Resource
## Corrects or tunes the rig of a [FootfallModifier3D].
##
## Save it as a file to share it between creatures.

## A rig spec, as Footfall's manual describes it. It need only hold what auto-rigging got wrong, as
## in [code]{"forward": [0, 0, -1], "head": "Skull"}[/code]. Directions are in the space of the
## imported model's top node.
@export_multiline var json: String = "{}":
	set(value):
		json = value
		emit_changed()
