// What `page.js` gives to the scripts that do not import it.

declare const page: {
  ask(url: string, options?: RequestInit): Promise<Response>;
  pause(ms: number): Promise<void>;
  refresh(query?: string): Promise<void>;
  showOffline(lost: boolean): void;
};

// The map, which `map.js` gives to every other script of a page that has one.

/** What `web/maps/features.py` says of a feature. */
interface MapProperties {
  kind: string;
  name?: string;
  short_name?: string;
  note?: string;
  team?: string;
  look?: string;
  building?: string;
  room?: string;
  floor?: number;
  /** Of a named area. */
  centre?: GeoJSON.Position;
}

/** One with no geometry is as Folium drew it. */
type MapFeature = GeoJSON.Feature<GeoJSON.Geometry | null, MapProperties>;

interface MapCollection {
  features: MapFeature[];
  /** The titles of the layers in use, and of the teams. */
  legend: Record<string, string>;
  teams: Record<string, string>;
  /** The buildings that have saved rooms, and those rooms or the address to fetch them from. */
  rooms?: { buildings: string[]; source: string | MapFeature[] };
}

type Whereabouts = { building: string; room?: string } | { spot: L.LatLng };

interface MapTap {
  /** The ground under the finger. */
  latlng: L.LatLng;
  /** The one that was meant: by a label, by this ground, or a tiny one right beside it. */
  building?: string;
  /** What the label or symbol under the finger names, if that is one building, room or spot. */
  named?: Whereabouts;
}

interface CampMap {
  leaflet: L.Map;
  layers: Record<string, L.GeoJSON>;
  rooms: import("./map-rooms.js").Rooms;
  /** Show these features, keeping the pan and zoom. */
  show(collection: MapCollection): void;
  fit(): void;
  /** The name of the building that has this ground in it. */
  buildingAt(latlng: L.LatLng): string | undefined;
  centreOf(building: string): L.LatLng | undefined;
}

/** Null until `map:ready`. */
declare var campMap: CampMap | null;

interface OutboxNews {
  item: import("./outbox.js").Item;
  answer: import("./outbox.js").Answer;
}

interface DocumentEventMap {
  "outbox:queued": CustomEvent<Pick<OutboxNews, "item">>;
  "outbox:done": CustomEvent<OutboxNews>;
  "outbox:refused": CustomEvent<OutboxNews>;
  "map:tap": CustomEvent<MapTap>;
  "plan:refused": CustomEvent<GeoJSON.FeatureCollection>;
  "plan:changed": CustomEvent<GeoJSON.FeatureCollection | null>;
}
