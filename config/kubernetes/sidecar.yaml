# gcphase beside an application, for Kubernetes 1.29 or later.
# Set both images and --main. The sidecar's image needs a JDK 17 or later and gcphase.jar.
apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  shareProcessNamespace: true
  containers:
    - name: app
      image: your-application
      # The sidecar listens on it. Before Kubernetes 1.33, a Service finds a port by its name only
      # if it is declared here.
      ports:
        - {name: gc-metrics, containerPort: 9404}
      volumeMounts:
        - {name: tmp, mountPath: /tmp}
  initContainers:
    - name: gcphase
      image: your-jdk-with-gcphase
      # This makes it a sidecar, which starts before the application and stops after it.
      restartPolicy: Always
      command: [java, -Xmx64m, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", -jar, /opt/gcphase/gcphase.jar]
      args: [serve, --main=app.jar, record=/records, --json, --metrics-port=9404, --metrics-bind=0.0.0.0]
      # A JVM accepts an attach from root, whatever user its image has. These two capabilities let
      # root read the JVM's files and signal it. Where root is forbidden, set runAsUser and
      # runAsGroup to the application's, and add no capability.
      securityContext:
        runAsUser: 0
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL], add: [DAC_OVERRIDE, KILL]}
      resources:
        requests: {cpu: 50m, memory: 192Mi}
        limits: {memory: 192Mi}
      volumeMounts:
        - {name: tmp, mountPath: /tmp}
        - {name: records, mountPath: /records}
  volumes:
    # The JVM's perf counters and attach socket are in /tmp.
    - {name: tmp, emptyDir: {}}
    # It outlives the application's container, but not the pod.
    - {name: records, emptyDir: {}}
