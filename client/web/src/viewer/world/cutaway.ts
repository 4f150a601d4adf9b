// Thins out whatever ground stands between the camera and the creature that it follows.
import * as THREE from "three";

// Lower cuts into the steps that the creature stands on. Higher lets a near wall hide its feet.
const KEPT_LEGS = 0.35;

const DECLARATIONS = `
  varying vec3 cutPlace;
  uniform vec3 cutFoot;
  uniform float cutKeptM, cutHeightM, cutRadiusM;
`;

// A tunnel from the creature to the camera. Near the creature a few pixels stay, to show its shape.
const SHADER = `
  vec3 cutMiddle = cutFoot + vec3(0.0, 0.5 * cutHeightM, 0.0);
  vec3 cutAxis = normalize(cameraPosition - cutMiddle);
  vec3 cutOffset = cutPlace - cutFoot;
  vec3 cutOverFeet = cross(cameraPosition - cutFoot, cross(vec3(0.0, 1.0, 0.0), cutAxis));
  vec3 cutFromBody = cutOffset - vec3(0.0, min(cutOffset.y, cutHeightM), 0.0);
  if (cutOffset.y > cutKeptM && dot(cutOffset, cutOverFeet) > 0.0 &&
      dot(cutFromBody, cutAxis) > 0.0) {
    float aside = length(cross(cutPlace - cutMiddle, cutAxis)) / cutRadiusM;
    float ghost = 0.25 * (1.0 - smoothstep(1.0, 2.0, dot(cutFromBody, cutAxis) / cutRadiusM));
    vec2 fine = mod(floor(gl_FragCoord.xy), 2.0);
    vec2 coarse = mod(floor(gl_FragCoord.xy / 2.0), 2.0);
    float bayer = 4.0 * mod(2.0 * fine.x + 3.0 * fine.y, 4.0) +
                  mod(2.0 * coarse.x + 3.0 * coarse.y, 4.0);
    if ((bayer + 0.5) / 16.0 > max(ghost, smoothstep(1.0, 1.25, aside))) discard;
  }
`;

export class Cutaway {
  private readonly uniforms = {
    cutFoot: { value: new THREE.Vector3() },
    cutKeptM: { value: 0 },
    cutHeightM: { value: 1 },
    cutRadiusM: { value: 1 },
  };

  /** `foot` is the creature's root in the scene, and `radiusM` how much to clear around it. */
  aim(foot: THREE.Vector3, legM: number, heightM: number, radiusM: number): void {
    const { cutFoot, cutKeptM, cutHeightM, cutRadiusM } = this.uniforms;
    cutFoot.value.copy(foot);
    cutKeptM.value = KEPT_LEGS * legM;
    cutHeightM.value = heightM;
    cutRadiusM.value = radiusM;
  }

  /** Shadows stay whole. */
  applyTo<T extends THREE.Material>(material: T): T {
    const [patchOwn, key] = [material.onBeforeCompile.bind(material), material.uuid];
    material.customProgramCacheKey = () => key;
    material.onBeforeCompile = (shader, renderer) => {
      patchOwn(shader, renderer);
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = `varying vec3 cutPlace;\n${shader.vertexShader}`.replace(
        "#include <begin_vertex>",
        "$&\ncutPlace = (modelMatrix * vec4(transformed, 1.0)).xyz;",
      );
      // Last, since derivatives are undefined beside a pixel that has been discarded.
      shader.fragmentShader =
        DECLARATIONS +
        shader.fragmentShader.replace("#include <dithering_fragment>", `$&${SHADER}`);
    };
    return material;
  }
}
