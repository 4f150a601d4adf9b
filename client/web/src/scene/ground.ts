// Ground with a grid that is fixed in the world, against which a sliding foot shows.
import * as THREE from "three";

// Squares in two shades, with lines that fade out before they are too close to draw.
const GRID_SHADER = `
  vec2 cell = gridPlace / gridCellM + 0.0037; // A wall that lay on a line would flicker.
  vec2 blur = max(fwidth(cell), 1e-6);
  vec2 pixelsFromLine = abs(fract(cell - 0.5) - 0.5) / blur;
  float line = 1.0 - min(min(pixelsFromLine.x, pixelsFromLine.y), 1.0);
  float square = mod(floor(cell.x) + floor(cell.y), 2.0);
  float fade = 1.0 - smoothstep(0.1, 0.5, max(blur.x, blur.y));
  diffuseColor.rgb *= 0.93 + gridContrast * fade * (0.07 - 0.12 * square - 0.3 * line);
`;

export class GroundMaterial extends THREE.MeshLambertMaterial {
  /** The side of a square of the grid. */
  readonly cellM = { value: 0.5 };
  readonly contrast = { value: 1 };

  constructor(parameters: THREE.MeshLambertMaterialParameters = {}) {
    super({ color: 0xb4bfa6, flatShading: true, side: THREE.DoubleSide, ...parameters });
  }

  override onBeforeCompile(shader: THREE.WebGLProgramParametersWithUniforms): void {
    shader.uniforms.gridCellM = this.cellM;
    shader.uniforms.gridContrast = this.contrast;
    shader.vertexShader = `varying vec2 gridPlace;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\ngridPlace = (modelMatrix * vec4(transformed, 1.0)).xz;",
    );
    const head = "varying vec2 gridPlace;\nuniform float gridCellM, gridContrast;\n";
    shader.fragmentShader =
      head + shader.fragmentShader.replace("#include <color_fragment>", `$&${GRID_SHADER}`);
  }
}

/** The round length (1, 2 or 5 times a power of ten) at or below `lengthM`. */
export function roundCell(lengthM: number): number {
  const decade = 10 ** Math.floor(Math.log10(lengthM));
  return decade * ([5, 2].find((step) => step * decade <= lengthM) ?? 1);
}

export function groundMesh(geometry: THREE.BufferGeometry, material: GroundMaterial): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.receiveShadow = true;
  return mesh;
}

/** A level square, one metre across, to be scaled and moved. Its grid stays where it is. */
export function flatGround(material: GroundMaterial): THREE.Mesh {
  return groundMesh(new THREE.PlaneGeometry().rotateX(-Math.PI / 2), material);
}
