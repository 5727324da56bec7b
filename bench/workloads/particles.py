class Particle:
    def __init__(self) -> None:
        self.x = 0.0
        self.y = 0.0
        self.vx = 0.0
        self.vy = 0.0
        self.life = 0

    def launch(self, seed: int) -> None:
        self.x = 160.0
        self.y = 200.0
        self.vx = (seed % 17 - 8) * 0.25
        self.vy = -2 - seed % 5 * 0.5
        self.life = 20 + seed % 30

    def step(self) -> None:
        self.vy += 0.125
        self.vx *= 0.98
        self.x += self.vx
        self.y += self.vy
        if self.y > 220:
            self.y = 220.0
            self.vy *= -0.6
        self.life -= 1


particles = [Particle() for _ in range(100)]
launched = 0


def update() -> None:
    global launched
    for particle in particles:
        if particle.life == 0:
            particle.launch(launched)
            launched += 1
        particle.step()


def draw() -> None:
    print(sum(int(particle.x + particle.y) for particle in particles))
