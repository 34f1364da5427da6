// What the classic scripts, which are not checked, give to the modules.

declare const page: {
  ask(url: string, options?: RequestInit): Promise<Response>;
  pause(ms: number): Promise<void>;
  refresh(): Promise<void>;
  showOffline(lost: boolean): void;
};
