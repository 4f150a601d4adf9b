"""Walks a biped up a ramp, and prints its steps. Usage: walk.py HOST:PORT"""
import sys
import uuid

import grpc
from footfall.v1 import rig_pb2, rig_service_pb2, rig_service_pb2_grpc, tick_pb2
from footfall.v1 import world_service_pb2, world_service_pb2_grpc

RATE_HZ, SPEED_MPS, SLOPE = 60, 1.2, 0.1  # Metres, with +Y up, +Z forward and +X left.


def biped():
    joints = [("pelvis", -1, 0, 0.95, 0), ("chest", 0, 0, 0.35, 0), ("head", 1, 0, 0.3, 0)]
    for side, x in ("l", 0.1), ("r", -0.1):
        hip = len(joints)
        joints += [(f"hip_{side}", 0, x, -0.05, 0), (f"knee_{side}", hip, 0, -0.41, 0.03),
                   (f"ankle_{side}", hip + 1, 0, -0.41, -0.03),
                   (f"toe_{side}", hip + 2, 0, -0.08, 0.15)]
    return rig_pb2.Skeleton(joints=[
        dict(name=name, parent=parent, rest_local=dict(translation=dict(x=x, y=y, z=z)))
        for name, parent, x, y, z in joints])


def answer(probe):
    """Casts the probe against the plane y = SLOPE * z. A game would ask its physics."""
    start, way = probe.origin_m, probe.direction
    closing = SLOPE * way.z - way.y
    far = (start.y - SLOPE * start.z) / closing if closing > 0 else -1
    if not 0 <= far <= probe.length_m + probe.radius_m:
        return dict(creature=probe.creature, probe=probe.id, contact="CONTACT_MISS")
    point = dict(x=start.x + far * way.x, y=start.y + far * way.y, z=start.z + far * way.z)
    return dict(creature=probe.creature, probe=probe.id, contact="CONTACT_HIT", point_m=point,
                normal=dict(y=1, z=-SLOPE))


channel = grpc.insecure_channel(sys.argv[1], [("grpc.enable_http_proxy", 0)])
rigs = rig_service_pb2_grpc.RigServiceStub(channel)
worlds = world_service_pb2_grpc.WorldServiceStub(channel)
headers = [("footfall-world", f"ramp-{uuid.uuid4()}")]
rig = rigs.RegisterRig(rig_service_pb2.RegisterRigRequest(skeleton=biped())).rig
worlds.CreateWorld(world_service_pb2.CreateWorldRequest(), metadata=headers)

outputs = tick_pb2.TickOutputs()
for tick in range(1, 5 * RATE_HZ + 1):
    z = SPEED_MPS * tick / RATE_HZ
    inputs = tick_pb2.TickInputs(
        tick=tick, dt_s=1 / RATE_HZ, spawns=[dict(id=1, rig=rig.id)] if tick == 1 else [],
        creatures=[dict(id=1, root=dict(position_m=dict(y=SLOPE * z, z=z)))],
        samples=[answer(probe) for probe in outputs.probes])
    outputs = worlds.Tick(world_service_pb2.TickRequest(inputs=inputs), metadata=headers).outputs
    for event in outputs.events:  # outputs.poses[0].joints has seven floats for each joint.
        if event.type == tick_pb2.EVENT_TYPE_PLANT:
            foot, at = rig.spec.legs[event.leg].joints[-1], event.position_m
            print(f"{event.time_s:.2f} s {foot} {at.x:.3f} {at.y:.3f} {at.z:.3f}")
worlds.DestroyWorld(world_service_pb2.DestroyWorldRequest(), metadata=headers)
