import process from "node:process";
import license from "rollup-plugin-license";
import { defineConfig } from "vite";

const notices = (packages) =>
  packages
    .map((each) => `${each.name} ${each.version}\n\n${each.licenseText ?? each.license}`)
    .join("\n\n");

export default defineConfig({
  build: {
    chunkSizeWarningLimit: 1000,
    rollupOptions: {
      plugins: [
        license({
          thirdParty: {
            output: {
              file: `${process.env.PAGE_OUTPUT ?? "dist"}/licences.txt`,
              template: notices,
            },
          },
        }),
      ],
    },
    outDir: process.env.PAGE_OUTPUT ?? "dist",
    emptyOutDir: true,
  },
  // For `npx vite`, beside `oddsmith serve`.
  server: {
    proxy: {
      "/internal": {
        target: "http://127.0.0.1:8765",
        changeOrigin: true,
        headers: { origin: "http://127.0.0.1:8765" },
      },
    },
  },
});
