package train

import (
	"runtime"
	"sync"
)

// inParallel applies a function to each input, on every core. The results keep the inputs' order.
func inParallel[In, Out any](inputs []In, apply func(In) Out) []Out {
	results, queue := make([]Out, len(inputs)), make(chan int)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range queue {
				results[i] = apply(inputs[i])
			}
		})
	}
	for i := range inputs {
		queue <- i
	}
	close(queue)
	workers.Wait()
	return results
}
