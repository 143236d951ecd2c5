export function Lights() {
  return (
    <>
      <hemisphereLight args={["#dcebff", "#46505f", 1.8]} position={[0, 0, 1]} />
      <directionalLight color="#fff1de" intensity={2.2} position={[-0.55, -0.35, 0.8]} />
    </>
  );
}
