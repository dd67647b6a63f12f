/** The files that the user has brought, by path. They never leave the page. */
export const userFiles = new Map<string, File>();

/** Maps, tilesets and templates. A dropped folder holds much else. */
const LEVEL_FILE = /\.(tmx|tmj|tsx|tsj|tx|tj|ldtk|ldtkl|json|xml)$/i;

/**
 * Takes files that are dropped on the page or chosen with `picker`. They join the earlier ones, so that a forgotten
 * tileset can follow its map.
 */
export function acceptFiles(picker: HTMLInputElement, failed: (error: unknown) => void, arrived: () => void): void {
  const take = (files: [string, File][]) => {
    const wanted = files.filter(([path]) => LEVEL_FILE.test(path));
    if (wanted.length === 0) return failed("None of those is a Tiled or LDtk file (.tmx, .tmj, .json, .ldtk).");
    for (const [path, file] of wanted) userFiles.set(path, file);
    arrived();
  };
  const highlight = (on: boolean) => document.body.classList.toggle("dropping", on);

  picker.addEventListener("change", (event) => {
    event.stopPropagation();
    take(Array.from(picker.files ?? [], (file) => [file.name, file]));
    picker.value = "";
  });
  for (const type of ["dragenter", "dragover"] as const) {
    addEventListener(type, (event) => {
      if (highlight(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
    });
  }
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    highlight(false);
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    Promise.all(Array.from(event.dataTransfer.items, filesOfItem)).then((lists) => take(lists.flat()), failed);
  });
}

async function filesOfItem(item: DataTransferItem): Promise<[string, File][]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return filesUnder(entry);
  return file ? [[file.name, file]] : [];
}

async function filesUnder(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][][] = [];
  // A reader gives its folder in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}
