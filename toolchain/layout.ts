// Where things are on a board. firmware/link/launcher.py and firmware/shelf/ know some of these too.

export const HOME = "/stripline";
/** The folder of a board's only game. The others on a shelf have this name with a suffix. */
export const GAME = `${HOME}/game`;
/** The shelf's own game. A board has a shelf if it has this folder. */
export const MENU = `${GAME}-menu`;
/** With a hash after it, a pack of the modules that all games from one version of Stripline share. */
export const RUNTIME = `${HOME}/runtime-`;
/** Names the folder of the game to start, once, in place of the menu. */
export const NEXT = `${HOME}/next`;
/** The menu's: the last game played, the brightness and the volume. */
export const SETTINGS = `${HOME}/settings.json`;
/** Files on their way. Nothing here counts, and whoever finds this folder removes it. */
export const INCOMING = `${HOME}/incoming`;
/** INCOMING, renamed once it is whole, with the suffix of the game's folder. At that moment the change has happened. */
export const READY = `${HOME}/ready`;
/** What one command needs for a while, such as a build to compare or measure. It is removed like INCOMING. */
export const VISITING = `${HOME}/visiting`;

/** A file for each game. */
export const SAVES = `${HOME}/saves`;

/** With a number after it, a folder of files that each hold one block of the flash image, and are named for that block. */
export const BLOCKS = `${HOME}/blocks`;
/** Few enough that littlefs never splits the folder, which could take any free block. firmware/link/blocks.py has it too. */
export const BLOCKS_PER_FOLDER = 90;
/** A file that lasts for one step of a command. */
export const SCRATCH = "/stripline.tmp";

export const BLOCK_BYTES = 4096;
/** Two blocks for each folder on the way, and two more for a folder that outgrows its own. */
export const SPARE_BLOCKS = 8;
/** An eighth of a block: a file up to this size lies in its folder's own blocks. */
export const INLINE_BYTES = 512;
/** littlefs keeps a few pointers in each block of a file. */
const POINTER_BYTES = 8;

export const fileBlocks = (size: number): number => Math.ceil(size / (BLOCK_BYTES - POINTER_BYTES));

export const MAIN = "main.py";
/** In a game's folder: what was installed, and for which profile. */
export const MANIFEST = "stripline.json";
/** In a game's folder: the path of its save. */
export const SAVE_NOTE = "sl_save.txt";
/** In a game's folder: what the menu shows for it. */
export const THUMBNAIL = "sl_picture.z";
/** In the folder of a game on a shelf: its modules and its thumbnail. */
export const PACK = "sl_pack.bin";
