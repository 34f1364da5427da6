// Metres on the plane that touches the Earth at a point, as the server counts them.

const SEMI_MAJOR_M = 6378137;
const ECCENTRICITY_2 = 0.00669437999014;
const DEGREE_M = 111200;

/** @param {number} degrees */
const radians = (degrees) => (degrees * Math.PI) / 180;

/**
 * From the Earth's centre: out through meridian 0, east, and up the axis.
 * @param {number} lat
 * @param {number} lng
 */
function inSpace(lat, lng) {
  const radius = SEMI_MAJOR_M / Math.sqrt(1 - ECCENTRICITY_2 * Math.sin(lat) ** 2);
  const out = radius * Math.cos(lat);
  return [out * Math.cos(lng), out * Math.sin(lng), radius * (1 - ECCENTRICITY_2) * Math.sin(lat)];
}

/**
 * Metres east and north of `origin`.
 * @param {L.LatLngLiteral} origin
 * @param {L.LatLngLiteral} spot
 */
export function metresFrom(origin, spot) {
  const lat = radians(origin.lat);
  const from = inSpace(lat, 0);
  const [x, y, z] = inSpace(radians(spot.lat), radians(spot.lng - origin.lng)).map((value, axis) => value - from[axis]);
  return { east: y, north: z * Math.cos(lat) - x * Math.sin(lat) };
}

/**
 * The spot that lies these metres from `origin`.
 * @param {L.LatLngLiteral} origin
 * @param {number} east
 * @param {number} north
 */
export function spotFrom(origin, east, north) {
  let { lat, lng } = origin;
  for (let pass = 0; pass < 5; pass++) {
    const reached = metresFrom(origin, { lat, lng });
    lat += (north - reached.north) / DEGREE_M;
    lng += (east - reached.east) / DEGREE_M / Math.cos(radians(lat));
  }
  return L.latLng(lat, lng);
}
