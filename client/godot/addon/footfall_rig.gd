@tool
class_name FootfallRig
extends FootfallRigBase
## What Footfall has found in a skeleton and its meshes.
##
## Creatures of one model and spec share a rig. Get it with [method FootfallModifier3D.get_rig].

## Why the skeleton could not be rigged, or empty if it was.
var error: String
## What auto-rigging was not sure of.
var doubts: PackedStringArray
## The spec, with every field filled in.
var spec_json: String
## For each leg, its [code]bones[/code] from the hip down, and the four corners of its
## [code]sole[/code] in the skeleton's space.
var legs: Array[Dictionary]
## In the model's units.
var leg_length: float
## Into the skeleton's space, from that of the root: the ground under the body, with +Z forward.
var root_to_skeleton: Transform3D
## The names that [method FootfallModifier3D.hold_control] takes.
var controls: PackedStringArray
## The names that [method FootfallModifier3D.set_channel] takes.
var channels: PackedStringArray

var _id: int

const _Model: GDScript = preload("model.gd")


static func _create(model: _Model, spec: String) -> FootfallRig:
	var rig: FootfallRig = FootfallRig.new()
	rig.error = rig._build(model.skeleton, model.to_model, model.read_skins(), spec)
	if rig.error.is_empty():
		var found: Dictionary = rig._describe()
		rig._id = found.id
		rig.doubts = found.doubts
		rig.spec_json = found.spec_json
		rig.legs.assign(found.legs)
		rig.leg_length = found.leg_length
		rig.root_to_skeleton = found.root_to_skeleton
		rig.controls = found.controls
		rig.channels = found.channels
	return rig
