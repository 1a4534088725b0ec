export const MAX_FILE_BYTES = 1024 * 1024;
export const MAX_NESTING = 32;
export const MAX_ALIASES = 100;
export const MAX_DELEGATES = 25;
export const MAX_ROUNDS = 3;
/** How many folders down a search for definition files goes. */
export const MAX_FOLDER_DEPTH = 8;
