"""The default network: small, residual and fully convolutional."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from learning.engine.network import Network, Recipe

WIDTH = 48
BAND = 128  # rows
DARK = 8  # grey levels added before dividing, so that noise in the dark stays small


class Layer(nn.Module):
    """Convolution, batch norm and ReLU, with a shortcut wherever the shape stays the same."""

    def __init__(
        self, inputs: int, outputs: int, stride: int = 1, size: int = 3, relu: bool = True
    ) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
        self.norm: nn.Module = nn.BatchNorm2d(outputs)
        self.relu = relu
        self.has_shortcut = inputs == outputs and stride == 1

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.norm(self.convolution(inputs))
        if self.has_shortcut:
            outputs += inputs
        return outputs.relu_() if self.relu else outputs

    def fold(self) -> None:
        if isinstance(self.norm, nn.BatchNorm2d):
            self.convolution = fuse_conv_bn_eval(self.convolution, self.norm)
            self.norm = nn.Identity()


class Stem(nn.Module):
    """Fine filters and a maximum, which find a thin crack wherever it lies.

    One wide stride would be cheaper, but needs many more labels to learn the same.
    """

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(1, outputs, 5, stride=2, padding=2, bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, contrast: Tensor) -> Tensor:
        if not (contrast.is_cuda or torch.is_grad_enabled() or self.training):
            return self._in_bands(contrast)
        strongest: Tensor = self.norm(functional.max_pool2d(self._responses(contrast), 2))
        return strongest.relu_()

    def _responses(self, contrast: Tensor) -> Tensor:
        # Stressing what is dark tells the network from the start where distress shows.
        dark = contrast.clamp(max=0)
        responses: Tensor = self.convolution(torch.addcmul(contrast, dark, dark, value=-1))
        return responses

    def _in_bands(self, contrast: Tensor) -> Tensor:
        """The same for scoring on a CPU, where the responses have to stay in its cache."""
        count, _, rows, columns = contrast.shape
        strongest = contrast.new_empty(count, rows // 4, columns // 4, self.norm.num_features)
        scale, shift = (each.repeat(columns // 4) for each in _scale_and_shift(self.norm))
        for top, band in zip(range(0, rows, BAND), strongest.split(BAND // 4, dim=1), strict=True):
            above = min(top, 4)
            responses = self._responses(contrast[:, :, top - above : top + BAND + 4])
            own = responses.permute(0, 2, 3, 1)[:, above // 2 :][:, : BAND // 2]
            pairs = own[:, ::2].clamp_min_(own[:, 1::2])
            torch.maximum(pairs[:, :, ::2], pairs[:, :, 1::2], out=band)
            torch.addcmul(shift, band.flatten(2), scale, out=band.flatten(2)).relu_()
        return strongest.permute(0, 3, 1, 2)


def _scale_and_shift(norm: nn.BatchNorm2d) -> tuple[Tensor, Tensor]:
    assert norm.running_mean is not None
    assert norm.running_var is not None
    scale = norm.weight * (norm.running_var + norm.eps).rsqrt()
    return scale, norm.bias - norm.running_mean * scale


class Context(nn.Module):
    """Adds what some layers see at half the resolution, where they cost a quarter."""

    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            Layer(WIDTH, WIDTH, stride=2), *layers, Layer(WIDTH, WIDTH, size=1, relu=False)
        )

    def forward(self, inputs: Tensor) -> Tensor:
        context: Tensor = functional.interpolate(self.layers(inputs), scale_factor=2)
        return (inputs + context[..., : inputs.shape[2], : inputs.shape[3]]).relu_()


class DenseNet(Network):
    stride = 16
    reach = 384
    recipe = Recipe(
        steps=3600,
        batch=24,
        crop=192,
        learning_rate=0.004,
        weight_decay=0.02,
        muon_rate=0.025,
        settling=0.3,
        parts=2,
    )

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            Stem(16),
            Layer(16, 24, stride=2),
            Layer(24, 24),
            Layer(24, WIDTH, stride=2),
            Layer(WIDTH, WIDTH),
            Context(
                Layer(WIDTH, WIDTH),
                Context(Layer(WIDTH, WIDTH), Layer(WIDTH, WIDTH)),
                Layer(WIDTH, WIDTH),
            ),
            Layer(WIDTH, WIDTH, size=1),
        )
        self.head = nn.Conv2d(WIDTH, classes, 1)

    def features(self, grey: Tensor) -> Tensor:
        features: Tensor = self.body(local_contrast(grey))
        return features

    def fold(self) -> None:
        for layer in self.modules():
            if isinstance(layer, Layer):
                layer.fold()


def local_contrast(grey: Tensor) -> Tensor:
    """Each pixel relative to its surroundings, which takes out exposure and most shadow."""
    # Pooling and scaling one channel is slow in torch, so the full size is only summed and
    # multiplied, by bands of rows.
    count, _, rows, columns = grey.shape
    bands = grey.reshape(count, 1, rows // 16, 16, columns).sum(dim=3)
    cells = bands.view(count, 1, rows // 16, columns // 16, 16).sum(dim=4) / 16**2
    mean = functional.avg_pool2d(cells, 3, stride=1, padding=1, count_include_pad=False)
    gain = functional.interpolate(4 / (mean + DARK), scale_factor=4, mode="bilinear")
    gain = gain.repeat_interleave(4, dim=3)[:, :, :, None]
    relative = torch.addcmul(gain * DARK - 4, grey.reshape(count, 1, rows // 4, 4, columns), gain)
    return relative.view_as(grey)
