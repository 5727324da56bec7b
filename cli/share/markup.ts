/** What a published page says about its game, and the page that lists several. */
import { chipOf, knownBoards, type Profile } from "../../boards/index.ts";
import type { Picture } from "../../sdk/bake/picture.ts";
import { toPng } from "../../sdk/bake/png.ts";
import { kilobytes } from "../../toolchain/desktop/messages.ts";
import type { About } from "../../toolchain/share/about.ts";
import { fitted } from "../../toolchain/share/picture.ts";
import { bundle } from "../page/html.ts";
import { Html, html } from "../page/template.ts";
import { ERASES } from "./uf2.ts";

const MOST_SIDE = 640;

export interface Download {
  /** Beside the page. */
  file: string;
  bytes: number;
  profile: Profile;
  games: number;
}

export interface Listed {
  about: About;
  picture?: Picture;
  page: string;
}

const linkTo = (file: string): string => `./${encodeURIComponent(file)}`;

function image(picture: Picture): Html {
  const shrink = Math.max(picture.width, picture.height) / MOST_SIDE;
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side / shrink));
  const png = Buffer.from(toPng(shrink > 1 ? fitted(picture, width, height) : picture));
  return html`<img alt="" src="data:image/png;base64,${png.toString("base64")}" />`;
}

const byline = ({ author }: About): Html | undefined => (author ? html`<p class="author">by ${author}</p>` : undefined);

function controlsOf({ controls }: About): Html | undefined {
  if (!controls) return undefined;
  if (typeof controls === "string") return html`<h3>Controls</h3><p class="controls">${controls}</p>`;
  const rows = Object.entries(controls).map(([buttons, action]) => html`<dt>${buttons}</dt><dd>${action}</dd>`);
  return html`<h3>Controls</h3><dl class="controls">${rows}</dl>`;
}

function offer({ file, bytes, profile, games }: Download): Html {
  const board = knownBoards().find(({ name }) => name === profile.name)?.title ?? profile.name;
  return html`<div class="offer">
    <h3>On a handheld</h3>
    <a class="download" href="${linkTo(file)}" download="${file}">Download ${games > 1 ? `all ${games} games` : file}</a>
    <p>For the ${board} (${chipOf(profile).name}), ${kilobytes(bytes)}. Hold BOOTSEL while you plug it in, and drag the file onto the
    ${chipOf(profile).drive} drive. <b>${ERASES}</b></p>
  </div>`;
}

/** Undefined if there is nothing to say but the title, which the page's header has. */
export function aboutSection(about: About, download?: Download, arcade?: string): Html | undefined {
  const { title, author, controls, picture } = about;
  if (!(author || controls || picture || download || arcade)) return undefined;
  return html`<section id="about">
    ${arcade && html`<a href="${linkTo(arcade)}">← All games</a>`}
    ${picture && image(picture)}
    <h2>${title}</h2>
    ${byline(about)}${controlsOf(about)}${download && offer(download)}
  </section>`;
}

export async function arcadeHtml(games: Listed[], download?: Download): Promise<string> {
  const cards = games.map(({ about, picture, page }) => {
    const card = html`${picture && image(picture)}<h2>${about.title}</h2>${byline(about)}`;
    return html`<li><a href="${linkTo(page)}">${card}</a></li>`;
  });
  return html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="generator" content="Stripline" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="dark" />
    <title>Arcade</title>
    <link rel="icon" href="data:," />
    <style>${new Html(await bundle("arcade.css", true))}</style>
  </head>
  <body class="arcade">
    <h1>Arcade</h1>
    <ul>${cards}</ul>
    ${download && offer(download)}
  </body>
</html>
`.markup;
}
