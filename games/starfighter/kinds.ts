export enum Kind {
  None,
  Drone,
  Spire,
  Ring,
  Carrier,
  Plasma,
  Burst,
}
