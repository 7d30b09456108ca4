//! The page of `irpack stats --html` in Chromium, which is `chromium` on PATH or what `CHROMIUM` names.
//! Run it with `cargo test --test browser`.

use std::process::Command;

/// Clicks what lies at a point of the screen, as a user does, and writes what it then sees into the page.
const VISIT: &str = r##"<script>
const seen = [], one = (selector) => document.querySelector(selector);
const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent).join("|");
const look = () => seen.push(`${texts("#trail button")}: ${texts("#rows td:first-child")}`);
function click(selector, start) {
  const target = [...document.querySelectorAll(selector)].find((it) => it.textContent.startsWith(start));
  target.scrollIntoView({ block: "center" });
  const box = target.getBoundingClientRect();
  document.elementFromPoint(box.left + Math.min(box.width / 2, 20), box.top + 8).click();
  look();
}
look();
click(".tile", "big");
click(".tile", "inner");
click("#trail button", "All");
click("th button", "name");
one("#search").value = "SCRIPT";
one("#search").dispatchEvent(new Event("input"));
look();
click("#views button", "Namespaces");
seen.push(`bold: ${document.querySelectorAll("b").length}, overflows: ${document.documentElement.scrollWidth > innerWidth}`);
document.body.textContent = seen.join("\n");
</script>"##;

#[test]
fn the_treemap_zooms_and_the_table_sorts_and_searches() {
    let folder = tempfile::tempdir().unwrap();
    let function = |(symbol, size): (&str, usize)| {
        format!("define void @\"{symbol}\"() {{ {}ret void }}\n", "fence seq_cst  ".repeat(size - 1))
    };
    let functions = [
        ("_ZN3big5inner1aEv", 9),
        ("_ZN3big5inner1bEv", 7),
        ("_ZN3big1cEv", 5),
        ("_ZN5small1dEv", 4),
        ("</script><b>", 3),
    ];
    let [module, page] = ["a.ll", "page.html"].map(|name| folder.path().join(name));
    std::fs::write(&module, functions.map(function).concat()).unwrap();
    let mut stats = Command::new(env!("CARGO_BIN_EXE_irpack"));
    assert!(stats.args(["stats", "--quiet", "--html"]).args([&page, &module]).status().unwrap().success());
    std::fs::write(&page, std::fs::read_to_string(&page).unwrap() + VISIT).unwrap();

    for size in ["1280,900", "400,800"] {
        let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
        browser.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
        ]);
        browser.args(["--disable-component-update", "--disable-sync", "--dump-dom", &format!("--window-size={size}")]);
        browser.arg(format!("--user-data-dir={}", folder.path().join(size).display()));
        // Chromium does not start as root with its sandbox.
        #[cfg(unix)]
        browser.args((std::os::unix::fs::MetadataExt::uid(&page.metadata().unwrap()) == 0).then_some("--no-sandbox"));
        let output = browser.arg(&page).output().expect("chromium is on PATH; on Debian: apt-get install chromium");
        let document = String::from_utf8(output.stdout).unwrap().replace("&lt;", "<").replace("&gt;", ">");
        let seen =
            document.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>")).map(|(body, _)| body.trim());
        let all = "All: big::inner::a|big::inner::b|big::c|small::d|</script><b>";
        let expected = [
            all,
            "All|big: big::inner::a|big::inner::b|big::c",
            "All|big|inner: big::inner::a|big::inner::b",
            all,
            "All: </script><b>|big::c|big::inner::a|big::inner::b|small::d",
            "All: </script><b>",
            "All: big|small|(no namespace)",
            "bold: 0, overflows: false",
        ];
        assert_eq!(seen, Some(&expected.join("\n")[..]), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
