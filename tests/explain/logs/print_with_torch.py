"""Prints `torch.json`: what PyTorch loops, right and wrong, print. The tests only read that."""

import json

import torch
from torch import nn, optim

torch.manual_seed(0)
X = (torch.randn(32, 2) * torch.tensor([1.0, 0.6]) + torch.tensor([0.8, -0.4])).round(decimals=2)
Y = (1.5 + X @ torch.tensor([[2.0], [-3.0]]) + 0.4 * torch.randn(32, 1)).round(decimals=2)
CLASSES = (Y + 2 * torch.randn(32, 1) > 4).float()


def train(make_optimizer, y=Y, criterion=nn.functional.mse_loss, clears=True, make_schedule=None):
    model = nn.Linear(2, 1)
    optimizer, lines = make_optimizer(model.parameters()), []
    schedule = make_schedule and make_schedule(optimizer)
    for epoch in range(20):
        if clears:
            optimizer.zero_grad()
        loss = criterion(model(X), y)
        loss.backward()
        optimizer.step()
        if schedule:
            schedule.step()
        weight, bias = (" ".join(f"{p:.7g}" for p in each.flatten().tolist()) for each in model.parameters())
        lines.append(f"Epoch [{epoch + 1}/20], Loss: {loss.item():.4f}, w: {weight}, b: {bias}")
    return {"y": [round(value, 2) for value in y.flatten().tolist()], "log": "\n".join(lines)}


def sgd(**keywords):
    return lambda parameters: optim.SGD(parameters, 0.03, **keywords)


LOGISTIC = {"y": CLASSES, "criterion": nn.functional.binary_cross_entropy_with_logits}
RIGHT = {
    "sgd": train(sgd()),
    "momentum": train(sgd(momentum=0.9)),
    "nesterov": train(sgd(momentum=0.8, nesterov=True)),
    "weight decay": train(sgd(weight_decay=0.05)),
    "adam": train(lambda parameters: optim.Adam(parameters, 0.1, (0.85, 0.99))),
    "rmsprop": train(lambda parameters: optim.RMSprop(parameters, 0.02)),
    "adagrad": train(lambda parameters: optim.Adagrad(parameters, 0.3)),
    "cosine": train(
        sgd(), make_schedule=lambda optimizer: optim.lr_scheduler.CosineAnnealingLR(optimizer, 20)
    ),
    "logistic": train(sgd(), **LOGISTIC),
}
WRONG = {
    "gradient_not_cleared": train(sgd(), clears=False),
    "broadcast": train(sgd(), Y.flatten(), lambda ours, theirs: ((ours - theirs) ** 2).mean()),
    "wrong_sign": train(sgd(maximize=True), **LOGISTIC),
}
rows = [[round(value, 2) for value in row] for row in X.tolist()]
print(json.dumps({"X": rows, "right": RIGHT, "wrong": WRONG}))
