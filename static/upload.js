// Uploads a whole folder from the recordings page.
(() => {
  const form = document.getElementById("upload");
  if (!form) return;
  const folder = document.getElementById("folder");
  document.querySelector("[data-choose=folder]").addEventListener("click", () => folder.click());

  // The server lists such a folder as skipped, and for that one of its files is enough.
  const IGNORED = /^[^/]+\/(?:[^/]+\/)*?(?:\.[^/]*|node_modules|__MACOSX|__pycache__|site-packages)\//;
  const worthSending = (files) => [
    ...new Map(files.map((file) => [file.webkitRelativePath.match(IGNORED)?.[0] ?? file, file])).values(),
  ];

  form.addEventListener("htmx:configRequest", (event) => {
    const { formData } = event.detail;
    const files = worthSending([...folder.files]);
    formData.delete("folder");
    for (const file of files) formData.append("folder", file);
    formData.set("paths", files.map((file) => file.webkitRelativePath).join("\n"));

    const { maxFiles } = form.dataset;
    if (files.length + formData.getAll("files").length <= maxFiles) return;
    event.preventDefault();
    form.reset();
    document.getElementById("receipts").textContent =
      `That is too many files: the limit is ${maxFiles} in one upload. Put them in a zip and upload that.`;
  });
})();
