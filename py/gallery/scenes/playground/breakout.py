"""The game of docs/breakout.md, as a sketch."""

from gallery.scenes.playground.sketch import Sketch

PYTHON = """\
import mizzle
from js import document

stage = mizzle.Stage("#court", touch="capture", reduced_motion="ignore")
stage.walls()
stage.contacts(bounce=1, friction=0)
paddle, ball = stage.adopt("#paddle", pinned=True), stage.adopt("#ball", pinned=True)
score, message = document.querySelectorAll("#score, #message")
bricks = []

@stage.on_tap
def start(*_):
    if ball.pinned:
        while bricks:
            bricks.pop().remove()
        for k in range(40):
            x, y = (k % 8 + 1) / 9 * stage.width, (k // 8 + 4) / 24 * stage.height
            bricks.append(stage.spawn("#brick", x, y, pinned=True))
            bricks[-1].element.dataset.row = k // 8
        score.textContent, message.textContent = "0", ""
        ball.pinned, ball.x, ball.y = False, paddle.x, paddle.y - 30
        ball.vx, ball.vy = stage.height / 4, -stage.height * 0.7

@ball.on_collide
def hit(other, contact):
    if other in bricks:
        bricks.pop(bricks.index(other)).remove()
        score.textContent = str(400 - 10 * len(bricks))
    elif other is paddle:  # Where it lands on the paddle aims it.
        ball.vx = (ball.x - paddle.x) / stage.width * stage.height * 5
        ball.vy = -stage.height * (1.1 - len(bricks) / 100)
    if other == "bottom" or not bricks:
        ball.pinned = True
        message.textContent = "Missed. Play again?" if bricks else "You won! Play again?"

@stage.on_point
def steer(x, y=0):
    paddle.x = min(max(x, stage.width * 0.11), stage.width * 0.89)

@stage.on_frame
def use_keys(seconds):
    way = ("ArrowRight" in stage.keys) - ("ArrowLeft" in stage.keys)
    steer(paddle.x + way * stage.width * 1.2 * seconds)

@stage.on_resize
def rescale(width, height):
    for body in stage.bodies:
        body.x, body.y = body.x * stage.width / width, body.y * stage.height / height

stage.on_key(lambda key: key == " " and start())
"""

HTML = """\
<main id="court">
  <p id="score">Breakout</p>
  <p id="message" role="status">Tap or press Space to play</p>
  <div id="paddle"></div>
  <div id="ball"></div>
  <template id="brick"><div class="brick"></div></template>
</main>
"""

CSS = """\
body { display: grid; place-content: center; height: 100vh; margin: 0; background: #0b1226; }

#court {
  position: relative;
  width: min(94vw, 70vh);
  aspect-ratio: 3 / 4;
  container-type: size;
  overflow: hidden;
  border-radius: 4px;
  background: #101933;
  color: #f3eee2;
  font-family: Georgia, serif;
  text-align: center;
  -webkit-user-select: none;
  user-select: none;
}

#court > * { position: absolute; margin: 0; }
#score { top: 3cqh; width: 100%; color: #e9c37f; font-size: 9cqw; }
#message { top: 55cqh; width: 100%; font-size: 5cqw; font-style: italic; }

#paddle, #ball { border-radius: 9cqw; background: #f3eee2; }
#paddle { left: 39cqw; top: 91cqh; width: 22cqw; height: 3cqw; }
#ball { left: 48cqw; top: 86cqh; width: 4cqw; height: 4cqw; }

.brick { width: 10.3cqw; height: 4.7cqw; border-radius: 3px; background: #f2707c; }
[data-row="1"] { background: #f59f6b; }
[data-row="2"] { background: #f0cf7a; }
[data-row="3"] { background: #7fd6b0; }
[data-row="4"] { background: #7fb5f5; }
"""

BREAKOUT = Sketch("Breakout", PYTHON, HTML, CSS)
