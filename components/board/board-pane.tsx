export const BoardPane = (): null => null;
