// Training steps of two convolutional networks, written on DiffKt. Each line of the output has a
// network, the median seconds of a step, and the loss after five.
import kotlin.random.Random
import org.diffkt.*
import org.diffkt.model.*

class Network(override val layers: List<Layer<*>>) : Model<Network>() {
    override fun withLayers(newLayers: List<Layer<*>>) = Network(newLayers)

    override fun hashCode() = layers.hashCode()

    override fun equals(other: Any?) = other is Network && other.layers == layers
}

val random = Random(1)

fun convolution(inputs: Int, outputs: Int, side: Int, padding: Convolve.PaddingStyle) =
    Conv2d(Shape(outputs, side, side, inputs), 1, 1, Activation.Relu, padding, random)

fun time(name: String, images: Shape, vararg layers: Layer<*>) {
    val x = FloatTensor(images) { random.nextFloat() }
    val labels = FloatTensor(Shape(images[0], 10)) { if (it % 10 == it / 10 % 10) 1f else 0f }
    val optimizer = FixedLearningRateOptimizer<Network>(0.01f)
    var network = Network(layers.toList())
    val losses = mutableListOf<Float>()
    val seconds = mutableListOf<Double>()
    while (seconds.size < 20 || seconds.sum() < 4) {
        val start = System.nanoTime()
        val (loss, gradient) =
            primalAndReverseDerivative(
                x = network,
                f = { model: Network -> crossEntropyLossFromOneHot(model.predict(x), labels) },
                extractDerivative = { model: Network, loss: DScalar, extract: (DTensor, DTensor) -> DTensor ->
                    model.extractTangent(loss, extract)
                },
            )
        network = optimizer.train(network, gradient)
        seconds.add((System.nanoTime() - start) * 1e-9)
        losses.add((loss as FloatScalar).value)
    }
    val warm = seconds.drop(seconds.size / 2).sorted()
    println("$name\t${warm[warm.size / 2]}\t${losses[5]}")
}

fun main(arguments: Array<String>) {
    val same = Convolve.PaddingStyle.Same
    if (arguments[0] in "a CNN for CIFAR-10") {
        time(
            "a CNN for CIFAR-10",
            Shape(32, 32, 32, 3),
            convolution(3, 32, 3, same),
            convolution(32, 32, 3, same),
            MaxPool2d(2, 2),
            convolution(32, 64, 3, same),
            convolution(64, 64, 3, same),
            MaxPool2d(2, 2),
            Flatten,
            Dense(4096, 128, Activation.Relu, random),
            Dense(128, 10, random),
        )
    }
    if (arguments[0] in "LeNet-5") {
        time(
            "LeNet-5",
            Shape(64, 28, 28, 1),
            convolution(1, 6, 5, same),
            MaxPool2d(2, 2),
            convolution(6, 16, 5, Convolve.PaddingStyle.Valid),
            MaxPool2d(2, 2),
            Flatten,
            Dense(400, 120, Activation.Relu, random),
            Dense(120, 84, Activation.Relu, random),
            Dense(84, 10, random),
        )
    }
}
