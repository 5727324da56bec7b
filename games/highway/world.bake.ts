import { cutouts, type Placement, type Prop, parallax, rgb565, track } from "stripline/bake";
import { type Face, photograph, trim } from "./art/model";
import { coupe, lorry, saloon, van } from "./art/vehicles";
import { bridge } from "./scenes/bridge";
import { canyon } from "./scenes/canyon";
import { city } from "./scenes/city";
import { coast } from "./scenes/coast";
import { forest } from "./scenes/forest";
import { COVER_LENGTH, checkpoint } from "./scenes/scene";

const PIXELS_PER_METRE = 32;
const METRES_PER_HALF_WIDTH = 4.6;

const plans = [coast, canyon, forest, bridge, city];
const vehicles = [saloon("#2068e0"), coupe("#f0b810"), van("#20a888"), saloon("#c8c8d0"), lorry("#e86020")];

/** A vehicle on its shadow. */
function portrait(model: Face[], swing: number): Prop {
  const shot = trim(photograph(model, PIXELS_PER_METRE, swing, 2.3));
  const { width, height } = shot.picture;
  const picture = shot.picture.crop(0, 0, width, height + 1);
  picture.fillEllipse(width / 2, height - 3, width / 2 + 3, 4, "#12101a").blit(shot.picture, 0, 0);
  return { picture, foot: shot.foot, width: width / PIXELS_PER_METRE / METRES_PER_HALF_WIDTH };
}

export const VEHICLE_KINDS = vehicles.length;

export const COVER_PERIOD = COVER_LENGTH;
/** A table of ground cover counts in these parts of the road's half-width. */
export const COVER_STEPS = 16;

/** Each vehicle is two movers: from straight behind, then showing its right side. The ground cover follows them. */
const movers = [
  ...vehicles.flatMap((model) => [portrait(model, 0), portrait(model, 0.24)]),
  ...new Set(plans.flatMap(({ cover }) => cover.map(({ prop }) => prop))),
];

/** Three numbers for each: its segment, its mover, and its place across the road. */
function coverTable(cover: Placement[]): Int8Array {
  return Int8Array.from(cover.flatMap(({ prop, at, x }) => [at, movers.indexOf(prop), Math.round(x * COVER_STEPS)]));
}

export const course = track({
  stretches: plans.map((plan) => ({ ...plan, objects: [...plan.objects, ...checkpoint] })),
  movers,
  view: 250,
  fog: 3.4,
});

const speckPictures = plans.flatMap(({ weather }) => weather.pictures);
export const specks = cutouts(speckPictures, { shrinks: false });

export const scenes = plans.map(({ name, sky, heavens, skyline, limit, cover, weather }) => ({
  name,
  zenith: rgb565(sky[0]),
  sky: rgb565(sky[1]),
  fog: rgb565(sky[2]),
  heavens: parallax(heavens),
  skyline: parallax(skyline),
  limit,
  cover: coverTable(cover),
  weather: {
    first: speckPictures.indexOf(weather.pictures[0]),
    kinds: weather.pictures.length,
    count: weather.count,
    fall: weather.fall,
    flutters: weather.flutters ?? false,
    fireworks: weather.fireworks ?? 0,
  },
}));
