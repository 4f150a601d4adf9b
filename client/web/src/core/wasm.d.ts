// In base 64. client/web/bundling.sh says where the file is.
declare module "footfall.wasm.gz" {
  const text: string;
  export default text;
}
