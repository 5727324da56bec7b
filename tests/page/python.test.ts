import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeGame } from "../support/game.ts";
import { colorAt, eventually, frameOf, pause, publish, serve, useChromium } from "./support.ts";

const MAIN = `import picogame as pg, picogame_game, picogame_input
scene = picogame_game.setup(background=pg.rgb565(0, 0, 255))[0]
bar = scene.add(pg.StripDraw(lambda view, *box: view.clear(0xFFFF), 0, 0, 0, 20))
buttons = picogame_input.Buttons()
while True:
    if buttons.poll() & buttons.RIGHT:
        bar.width += 1
    scene.refresh()
`;
const open = useChromium();

test("a Python game plays, rewinds, shows its error and recovers", async () => {
  const folder = writeGame({ "main.py": MAIN });
  const [page, { url }] = await Promise.all([open(), serve(folder)]);
  await page.goto(url);
  await eventually(() => colorAt(page, 2, 2)).toEqual([0, 0, 255]);
  await page.keyboard.down("ArrowRight");
  await eventually(() => colorAt(page, 2, 2)).toEqual([255, 255, 255]);
  await page.keyboard.up("ArrowRight");

  expect(await pause(page)).toBeGreaterThan(1);
  await page.fill("#slider", "1");
  await eventually(() => colorAt(page, 2, 2)).toEqual([0, 0, 255]);
  expect(await frameOf(page)).toBe(1);

  writeFileSync(join(folder, "main.py"), MAIN.replace("picogame_input.Buttons", "picogame_input.Joystick"));
  await eventually(() => page.innerText("body")).toContain("picogame_input.Joystick is not offered");
  writeFileSync(join(folder, "main.py"), MAIN.replace("buttons = ", "while bar: pass\nbuttons = "));
  await eventually(() => page.innerText("#overlay")).toMatch(/This loop does not end.*main\.py:4/s);
  writeFileSync(join(folder, "main.py"), MAIN.replace("0, 0, 255", "0, 255, 0"));
  await eventually(() => colorAt(page, 100, 100)).toEqual([0, 255, 0]);
});

test("the budget view and the inspector know a Python game", async () => {
  const [page, { url }] = await Promise.all([
    open(),
    serve(writeGame({ "main.py": MAIN.replace("0, 0, 0, 20", "0, 0, 99, 99") })),
  ]);
  await page.goto(url);
  await eventually(() => page.innerText("#budget-fps")).toBe("50 fps");
  expect(Number.parseFloat(await page.textContent("#budget-logic"))).toBeGreaterThan(0.5);
  await pause(page);
  await page.click("canvas#screen", { position: { x: 9, y: 9 } });
  await eventually(() => page.innerText("body")).toMatch(/Painted by clear.*main\.py:3/s);
});

test("its --web page plays from a file, catches exceptions, and shows the one that ends it", async () => {
  const main = `${MAIN}    try:
        open("save.tmp", "w").flush()
        1 // 0
    except ZeroDivisionError:
        pass
    assert not buttons.is_pressed(buttons.UP), "no way up"
`;
  const [page, file] = await Promise.all([open(), publish(writeGame({ "main.py": main }))]);
  await page.goto(file);
  await eventually(() => colorAt(page, 2, 2)).toEqual([0, 0, 255]);
  await page.keyboard.down("ArrowRight");
  await eventually(() => colorAt(page, 9, 2)).toEqual([255, 255, 255]);
  await page.keyboard.down("ArrowUp");
  await eventually(() => page.innerText("#overlay")).toContain("AssertionError: no way up");
});

test("a browser that cannot suspend it plays that page from a plain server, and says so if it has none", async () => {
  const [page, file] = await Promise.all([open(), publish(writeGame({ "main.py": MAIN }))]);
  await page.addInitScript("delete WebAssembly.Suspending");
  await page.goto(file);
  await eventually(() => page.innerText("#overlay")).toContain("only from a web server");
  const server = createServer((_, response) => response.end(readFileSync(new URL(file))));
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await eventually(() => colorAt(page, 2, 2)).toEqual([0, 0, 255]);
  await page.keyboard.down("ArrowRight");
  await eventually(() => colorAt(page, 9, 2)).toEqual([255, 255, 255]);
});
