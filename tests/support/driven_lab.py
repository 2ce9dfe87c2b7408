"""The lab, in a browser that WebDriver drives."""

import json
import textwrap

from support.lab import BLANK, HERE, PRELUDE, Lab, PythonError


class DrivenLab(Lab):
    """It has `html`, `py`, `js`, `advance`, `settle`, `traces` and `errors`."""

    def __init__(self, driver, url):
        self.driver = driver
        driver.get(url)
        self.js((HERE / "probes.js").read_text("utf-8") + ";null")
        self.js("prelude => startLab(prelude)", PRELUDE)
        self.js("""() => {
            window.errors = [];
            addEventListener("error", event => errors.push(event.message));
            addEventListener("mizzle:error", event => errors.push(event.detail));
        }""")

    def reset(self):
        self.js("python.globals.get('reset')(), window.mizzleClock ??= {}, null")
        self.html("")

    def html(self, markup):
        self.js("markup => setPage(markup)", BLANK + markup)

    def py(self, code):
        run = "code => python.globals.get('run')(code)"
        result = json.loads(self.js(run, textwrap.dedent(code)))
        if "kind" in result:
            raise PythonError(f"{result['kind']}: {result['text']}\n\n{result['traceback']}")
        return result["value"]

    def js(self, code, argument=None):
        script = """const [code, argument] = arguments, result = window.eval(code);
            return (async () => typeof result === "function" ? await result(argument) : result)()"""
        return self.driver.execute_script(script, code, argument)

    def errors(self):
        return self.js("errors.splice(0)")
